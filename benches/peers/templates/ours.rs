fn serve<T: mcp_tool::McpTool>(arguments: &str) -> Result<(), Box<dyn std::error::Error>> {
    println!("{}", T::INPUT_SCHEMA);
    std::hint::black_box(T::from_json(arguments)?);
    Ok(())
}
