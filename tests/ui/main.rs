//! Compile errors as the author sees them, and the largest types that must still compile.

mod large;

#[test]
fn each_mistake_is_one_clear_error() {
    // With no passing case among them, trybuild runs `cargo check`.
    let cases = trybuild::TestCases::new();
    let features = if cfg!(feature = "raw-schema") { "raw" } else { "no-features" };
    for topic in [
        "attribute",
        "field",
        "form",
        "header",
        "limits",
        "provider",
        "serde",
        "tool",
        "type",
        features,
    ] {
        cases.compile_fail(format!("tests/ui/{topic}/*.rs"));
    }
}
