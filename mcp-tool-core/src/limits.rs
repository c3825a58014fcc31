//! Every stated limit, in one place.

/// Levels of arrays and objects in a call or a result.
pub(crate) const NESTING: u8 = 128;
/// Bytes of JSON text in a call.
pub(crate) const TEXT_BYTES: usize = 64 << 20;
/// Problems listed in one error.
pub(crate) const PROBLEMS: usize = 20;
/// Bytes in the text of one error.
pub(crate) const ERROR_BYTES: usize = 4096;
/// Characters quoted from any one key or value.
pub(crate) const QUOTED_CHARS: usize = 80;

/// Fields in one struct.
pub(crate) const FIELDS: usize = 1024;
/// Fields in an object that is merged from flattened parts or from variants.
pub(crate) const MERGED_FIELDS: usize = 2048;
/// Headers in one tool.
pub(crate) const HEADERS: usize = 256;
/// Recursive types in one schema.
pub(crate) const RECURSIVE_TYPES: usize = 64;
/// Levels of types within types. The compiler's const stack holds little more.
pub(crate) const TYPE_NESTING: u8 = 32;
/// Bytes in one tool's definition.
pub(crate) const DEFINITION_BYTES: usize = 512 << 10;
