//! Every limit that the library states.

/// Levels of arrays and objects in a call or a result.
pub const NESTING: u8 = 128;
/// Bytes of JSON text in a call.
pub const TEXT_BYTES: usize = 64 << 20;
/// Problems listed in one error.
pub const PROBLEMS: usize = 20;
/// Bytes in the text of one error.
pub const ERROR_BYTES: usize = 4096;
/// Characters quoted from any one key or value.
pub const QUOTED_CHARS: usize = 80;

/// Fields in one struct.
pub const FIELDS: usize = 1024;
/// Fields in an object that is merged from flattened parts or from variants.
pub const MERGED_FIELDS: usize = 2048;
/// Headers in one tool.
pub const HEADERS: usize = 256;
/// Recursive types in one schema.
pub const RECURSIVE_TYPES: usize = 64;
/// Levels of types within types. The compiler's const stack holds little more.
pub const TYPE_NESTING: u8 = 32;
/// Bytes in one tool's definition.
pub const DEFINITION_BYTES: usize = 512 << 10;
/// Bytes in one pattern once it is compiled, as in the `regex` crate.
pub const COMPILED_PATTERN_BYTES: usize = 10 << 20;
