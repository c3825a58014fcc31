use mcp_tool::McpInput;

#[derive(McpInput)]
struct Computed {
    #[schemars(schema_with = "any_object")]
    filter: String,
    #[schemars(transform = strip_format)]
    count: u32,
    #[schemars(description = format!("At most {}", 3))]
    tries: u8,
    #[schemars(example = sample())]
    name: String,
    #[schemars(regex(pattern = *SLUG))]
    slug: String,
}

#[derive(McpInput)]
struct Unheld {
    #[schemars(ip)]
    host: String,
    #[schemars(extend("x-order" = 1))]
    first: bool,
    #[schemars(extend("type" = "object"))]
    text: String,
    #[schemars(range(min = 1))]
    word: String,
    #[schemars(length(min = 1))]
    number: u8,
    #[schemars(descripton = "A slip")]
    slip: u8,
}

#[derive(McpInput)]
struct Drifting {
    #[schemars(rename = "to")]
    target: String,
    #[serde(default)]
    #[schemars(!default)]
    level: u8,
}

#[derive(McpInput)]
struct Hidden {
    #[schemars(skip)]
    needed: u8,
    #[mcp(hidden, header = "Zone")]
    zone: Option<String>,
}

#[derive(McpInput)]
enum Level {
    Low,
    #[schemars(skip)]
    Secret,
}

#[derive(McpInput, serde::Deserialize)]
struct Route {
    #[mcp(header = "Region")]
    region: String,
}

#[derive(McpInput)]
struct Routed {
    #[serde(deserialize_with = "serde::Deserialize::deserialize")]
    route: Route,
}

fn main() {}
