//! JSON Pointers (RFC 6901).

/// The pointer to `key` inside what `pointer` points at.
pub fn join(pointer: &str, key: &str) -> String {
    format!("{pointer}{}", jsonschema::paths::Location::new().join(key))
}
