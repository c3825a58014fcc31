//! The derives of `mcp-tool`.
