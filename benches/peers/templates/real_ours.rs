pub struct Entry {
    pub schema: &'static str,
    pub from_text: fn(&str) -> bool,
    pub from_owned: fn(serde_json::Value) -> bool,
}

const fn entry<T: mcp_tool::McpTool>() -> Entry {
    Entry {
        schema: T::INPUT_SCHEMA,
        from_text: |text| std::hint::black_box(&T::from_json(text)).is_ok(),
        from_owned: |value| std::hint::black_box(&T::from_owned(value)).is_ok(),
    }
}
