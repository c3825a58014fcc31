//! Any text, as line comments and as one block comment: no panic, and nothing is added.

#![no_main]

#[path = "../../mcp-tool-derive/src/markdown.rs"]
mod markdown;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let lines: Vec<_> = text.lines().map(str::to_owned).collect();
    for comments in [lines, vec![text.to_owned()]] {
        assert!(markdown::clean(&comments).len() <= text.len());
    }
});
