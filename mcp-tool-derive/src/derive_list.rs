//! The other derives in the list that names ours.
//!
//! The compiler does not pass that list to a macro, so it is read from the source file.

use proc_macro::Span;

/// Whether `name` is sure to be derived beside ours. `false` says only that it could not be seen.
pub(crate) fn derives_beside_ours(name: &str) -> bool {
    let ours = Span::call_site();
    let source = ours.local_file().and_then(|path| std::fs::read_to_string(path).ok());
    let list = source.as_deref().and_then(|source| list_around(source, ours.line(), ours.column()));
    list.is_some_and(|list| {
        list.split(',').any(|path| path.trim().rsplit("::").next() == Some(name))
    })
}

/// The inside of the `derive(..)` that holds this place, where lines and columns count from 1.
fn list_around(source: &str, line: usize, column: usize) -> Option<&str> {
    let line_start: usize =
        source.split_inclusive('\n').take(line.checked_sub(1)?).map(str::len).sum();
    let place = line_start + source[line_start..].char_indices().nth(column.checked_sub(1)?)?.0;
    let (start, end) = (source[..place].rfind('(')?, place + source[place..].find(')')?);
    let list = &source[start + 1..end];
    // A comment could hide a name, or look like one.
    (source[..start].ends_with("derive") && !list.contains(['/', ')'])).then_some(list)
}

#[cfg(test)]
mod tests {
    use super::list_around;

    #[test]
    fn only_a_clean_list_that_holds_the_place_counts() {
        let source =
            "/// é\n#[derive(\n    Debug, McpInput,\n    serde::Deserialize\n)]\nstruct A(u8);";
        assert_eq!(
            list_around(source, 3, 12),
            Some("\n    Debug, McpInput,\n    serde::Deserialize\n")
        );
        assert_eq!(list_around(source, 6, 10), None);
        assert_eq!(list_around(source, 99, 1), None);
        assert_eq!(list_around("#[derive(McpInput, // a, Deserialize\n)]", 1, 10), None);
    }
}
