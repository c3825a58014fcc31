use mcp_tool::McpTool;

/// Search.
#[derive(McpTool)]
#[mcp(name = "search notes")]
struct BadName;

/// Search.
#[derive(McpTool)]
struct Größe;

#[derive(McpTool)]
struct Undescribed;

/// Search.
#[derive(McpTool)]
#[mcp(read_only, destructive, exact, lenient)]
struct Torn;

/// Search.
#[derive(McpTool)]
#[mcp(icon(src = "http://example.com/a.png"), icon(theme = "dark"))]
#[mcp(icon(src = "https://example.com/a.png", theme = "blue"))]
#[mcp(meta("1st.example/key" = 1, "com.example/key-" = 2, "com.example/fine" = 3))]
struct Decorated;

fn main() {}
