use mcp_tool::McpInput;

#[derive(McpInput)]
struct Bounds {
    #[mcp(min = 5, max = 1)]
    crossed: u8,
    #[mcp(min = 9)]
    crossed_with_the_type: other_crate::Slug,
    #[mcp(exclusive_min = 1, exclusive_max = 2)]
    no_integer_between: u8,
    #[mcp(max = 300)]
    too_large: u8,
    #[mcp(min = 0.5)]
    fraction: i32,
    #[mcp(min = -1)]
    negative_length: String,
    #[mcp(multiple_of = 0)]
    zero: u8,
    #[mcp(max = f64::INFINITY)]
    infinite: f64,
}

#[derive(McpInput)]
struct Newtype(#[mcp(min = 2, max = 1)] u8);

#[derive(McpInput)]
struct Generic<T> {
    #[mcp(min = 2, max = 1)]
    count: u8,
    item: T,
}

#[derive(McpInput)]
struct AddsNoErrorOfItsOwn(Vec<Newtype>, Generic<Bounds>);

fn main() {}
