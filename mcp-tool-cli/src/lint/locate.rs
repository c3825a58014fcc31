//! From JSON Pointers to lines and columns in the source text.

use std::collections::HashMap;

use serde_json::value::RawValue;

/// How many characters of a long line are shown on each side of a finding.
const CONTEXT: usize = 50;

#[derive(Clone, Copy, Default)]
pub struct Location {
    offset: usize,
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
}

/// Where the value at each of `pointers` starts in `text`, which is valid JSON.
pub fn locate(text: &str, pointers: &[&str]) -> Vec<Location> {
    let mut locations = vec![Location::default(); pointers.len()];
    let wanted = pointers.iter().copied().enumerate().collect();
    descend(text.trim_start(), wanted, &mut |index, value| {
        locations[index].offset = value.as_ptr().addr() - text.as_ptr().addr();
    });

    // One pass over the text, so that a minified file costs no more than an indented one.
    let mut in_order: Vec<_> = locations.iter_mut().collect();
    in_order.sort_by_key(|location| location.offset);
    let mut here = Location { offset: 0, line: 1, column: 1 };
    for location in in_order {
        for c in text[here.offset..location.offset].chars() {
            (here.line, here.column) =
                if c == '\n' { (here.line + 1, 1) } else { (here.line, here.column + 1) };
        }
        here.offset = location.offset;
        *location = here;
    }
    locations
}

/// Follows the rest of each pointer into `value`, parsing each container once.
fn descend(value: &str, wanted: Vec<(usize, &str)>, found: &mut impl FnMut(usize, &str)) {
    let mut deeper: HashMap<_, Vec<_>> = HashMap::new();
    for (index, pointer) in wanted {
        found(index, value);
        if let Some(rest) = pointer.strip_prefix('/') {
            let (token, rest) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
            deeper.entry(referencing::unescape_segment(token)).or_default().push((index, rest));
        }
    }
    if deeper.is_empty() {
        return;
    }
    let children: HashMap<String, &RawValue> = if value.starts_with('[') {
        let items: Vec<_> = serde_json::from_str(value).unwrap_or_default();
        items.into_iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
    } else {
        serde_json::from_str(value).unwrap_or_default()
    };
    for (token, wanted) in deeper {
        if let Some(child) = children.get(&*token) {
            descend(child.get(), wanted, found);
        }
    }
}

impl Location {
    /// The source line before and from this location, both cut short.
    pub fn excerpt(self, text: &str) -> (String, String) {
        let take = |characters: &mut dyn Iterator<Item = char>| -> Vec<char> {
            let mut line = characters.take_while(|c| !matches!(c, '\n' | '\r'));
            let mut shown: Vec<_> = line.by_ref().take(CONTEXT).collect();
            shown.extend(line.next().map(|_| '…'));
            shown
        };
        let (before, after) = text.split_at(self.offset);
        let before: String = take(&mut before.chars().rev()).into_iter().rev().collect();
        (before.trim_start().to_owned(), take(&mut after.chars()).into_iter().collect())
    }
}
