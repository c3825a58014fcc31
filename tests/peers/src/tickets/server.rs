//! One server, to be built twice.

/// The server, with these derives on its arguments, and whichever `Parameters` is in scope.
macro_rules! server {
    ($($derive:ident),+) => {
        use rmcp::{ServerHandler, tool, tool_handler, tool_router};

        #[derive($($derive),+)]
        struct SearchRequest {
            #[schemars(description = "Words to look for", length(min = 2, max = 80))]
            query: String,
            #[schemars(description = "A project's key", regex(pattern = "^[A-Z]{2,5}$"))]
            project: Option<String>,
            #[schemars(description = "Rows on a page", range(min = 1, max = 100))]
            per_page: Option<u32>,
            #[schemars(description = "Labels that a ticket must have", length(max = 3))]
            labels: Option<Vec<String>>,
        }

        #[derive(Clone)]
        struct Tickets;

        #[tool_router]
        impl Tickets {
            #[tool(description = "Search the tickets.", annotations(read_only_hint = true))]
            fn search(&self, Parameters(request): Parameters<SearchRequest>) -> String {
                let SearchRequest { query, project, per_page, labels } = request;
                format!("{per_page:?} tickets about {query} in {project:?}, with {labels:?}")
            }
        }

        #[tool_handler]
        impl ServerHandler for Tickets {}

        #[tokio::main]
        async fn main() -> Result<(), Box<dyn std::error::Error>> {
            transport::serve(Tickets, std::env::args().skip_while(|flag| flag != "--http").nth(1)).await
        }
    };
}
