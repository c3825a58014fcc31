//! The sizes past which the command refuses its input. `docs/command.md` states them.

/// Bytes in one file, or in all the replies of one server.
pub const BYTES: usize = 64 << 20;

/// Bytes in the keys on one path into a schema. Every finding and validator below repeats them.
pub const PATH_BYTES: usize = 8 << 10;

/// Subschemas in one schema once every `$ref` stands for its target.
pub const EXPANDED_SUBSCHEMAS: u64 = 1_000_000;

/// Levels of subschemas, counted through `$ref`. JSON itself stops at serde_json's 128.
pub const EXPANDED_DEPTH: usize = 512;

/// Alternatives that nested unions may multiply out to at one place.
pub const ALTERNATIVES: usize = 2_000;

/// The refusal for more than [`BYTES`].
pub fn too_large() -> anyhow::Error {
    anyhow::anyhow!("it is larger than the limit of {} MiB", BYTES >> 20)
}
