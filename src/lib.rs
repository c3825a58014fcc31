//! Derive a Model Context Protocol tool.
