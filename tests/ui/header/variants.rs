use mcp_tool::McpTool;

/// Act.
#[derive(McpTool)]
#[serde(tag = "op")]
enum Varies {
    Get {
        #[mcp(header = "Store")]
        store: String,
    },
    Put {
        store: String,
    },
}

/// Act.
#[derive(McpTool)]
#[serde(tag = "op")]
enum Repeats {
    Get {
        #[mcp(header = "Store")]
        from: String,
    },
    Put {
        #[mcp(header = "STORE")]
        to: String,
    },
}

#[derive(mcp_tool::McpInput)]
#[serde(tag = "op")]
enum Generic<T> {
    Get {
        #[mcp(header = "Store")]
        store: String,
    },
    Put {
        store: T,
    },
}

/// Act.
#[derive(McpTool)]
struct Wraps(Generic<u8>);

fn main() {}
