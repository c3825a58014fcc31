use mcp_tool::McpInput;

#[derive(McpInput)]
struct Strings {
    #[mcp(pattern = r"^\p{Han}+$")]
    bare_script: String,
    #[mcp(pattern = r"\p{letter}\p{sc=greek}")]
    loose_names: String,
    #[mcp(pattern = "(?i:a)")]
    any_case: String,
    #[mcp(pattern = "(?s:.)")]
    any_character: String,
    #[mcp(pattern = "(?<n>a)|(?<n>b)")]
    repeated_name: String,
    #[mcp(pattern = "a++")]
    possessive: String,
    #[mcp(pattern = r"\A[[:alpha:]]")]
    posix: String,
    #[mcp(pattern = "[a-z&&[^b]]")]
    nested_class: String,
    #[mcp(pattern = r"\B")]
    lone_assertion: String,
}

fn main() {}
