fn serve<T: mcp_tool::McpTool>(arguments: &str) -> Result<(), Box<dyn std::error::Error>> {
    println!("{}", T::INPUT_SCHEMA);
    #[cfg(not(feature = "value"))]
    std::hint::black_box(T::from_json(arguments)?);
    #[cfg(feature = "value")]
    std::hint::black_box(T::from_owned(serde_json::from_str(arguments)?)?);
    Ok(())
}
