use mcp_tool::McpInput;

type Four<T> = Vec<Vec<Vec<Vec<T>>>>;
type Sixteen<T> = Four<Four<Four<Four<T>>>>;

#[derive(McpInput)]
struct Deep {
    levels: Sixteen<Sixteen<Four<u8>>>,
}

fn main() {}
