use mcp_tool::McpInput;

#[derive(McpInput)]
struct Folder {
    files: Vec<File>,
}

#[derive(McpInput)]
struct File {
    parent: Box<Folder>,
}

fn main() {}
