use mcp_tool::McpInput;

#[derive(McpInput)]
enum State {
    Live,
}

#[derive(McpInput)]
struct Defaults {
    #[mcp(min = 1, default = 0)]
    out_of_bounds: u8,
    #[mcp(default = "ten")]
    wrong_type: u8,
    #[mcp(values = ["a", "b"], default = "c")]
    unlisted: String,
    #[mcp(default = "live")]
    no_such_variant: State,
    #[mcp(pattern = "^[a-z]+$", default = "A")]
    unmatched: String,
    #[mcp(max = 2, example = "abc")]
    long_example: String,
    #[mcp(each(max = 9), default = [10])]
    bad_item: Vec<u8>,
    #[mcp(min = 1)]
    #[serde(default)]
    zero: u8,
    #[mcp(pattern = "^a")]
    #[serde(default)]
    empty: String,
    #[mcp(default = Some(1))]
    wrapped: Option<u8>,
}

const TAGS: &[&str] = &["a"];

#[derive(McpInput)]
struct Constants {
    #[mcp(default = TAGS)]
    tags: Vec<String>,
}

fn main() {}
