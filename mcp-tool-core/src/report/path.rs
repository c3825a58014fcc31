//! Where a problem is: for a reader, for a program, and for sorting.

use super::quote::{push_quoted, quote};
use super::secrets::has_sensitive_keys;
use crate::decode::{At, Step};
use crate::limits;

/// Beyond this, twenty pointers could take more memory than the call did.
const POINTER_KEY_BYTES: usize = 1024;
const READABLE_BYTES: usize = 400;

/// The steps from the root to a value.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Path(Vec<Segment>);

/// In the order that problems are listed in.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Segment {
    Undeclared(Box<str>),
    /// Its rank, and its name.
    Field(u32, &'static str),
    Entry(Box<str>),
    SensitiveKey,
    Index(usize),
}

impl Segment {
    fn key(&self) -> Option<&str> {
        match self {
            Self::Undeclared(key) | Self::Entry(key) => Some(key),
            Self::Field(_, name) => Some(name),
            Self::SensitiveKey | Self::Index(_) => None,
        }
    }
}

impl Path {
    pub(super) fn of(at: &At<'_>) -> Self {
        let cut = |key: &str| key[..key.ceil_char_boundary(POINTER_KEY_BYTES + 1)].into();
        let mut segments = Vec::with_capacity(at.depth.into());
        for at in at.ancestors() {
            segments.push(match at.step {
                Step::Same => continue,
                Step::Index(index) => Segment::Index(index),
                Step::Field(field, rank) => Segment::Field(rank, field.name),
                _ if at.parent.is_some_and(has_sensitive_keys) => Segment::SensitiveKey,
                Step::Undeclared(key) => Segment::Undeclared(cut(key)),
                Step::Entry(key) | Step::Key(key) => Segment::Entry(cut(key)),
            });
        }
        segments.reverse();
        Self(segments)
    }

    /// `filters[2].year`
    pub(super) fn push_readable(&self, text: &mut String) {
        let start = text.len();
        for segment in &self.0 {
            match (segment, segment.key(), text.len() == start) {
                (_, Some(key), true) if is_plain(key) => text.push_str(key),
                (_, Some(key), true) => push_quoted(key, text),
                (_, Some(key), false) if is_plain(key) => text.extend([".", key]),
                (_, Some(key), false) => text.extend(["[", &quote(key), "]"]),
                (Segment::Index(index), ..) => {
                    text.extend(["[", itoa::Buffer::new().format(*index), "]"]);
                }
                _ => text.push_str("[…]"),
            }
        }
        if text.len() - start > READABLE_BYTES {
            let head = text.floor_char_boundary(start + READABLE_BYTES / 2);
            let tail = text.ceil_char_boundary(text.len() - READABLE_BYTES / 2);
            text.replace_range(head..tail, "…");
        }
    }

    /// `/filters/2/year`, as far as it can be told.
    pub(super) fn push_pointer(&self, text: &mut String) {
        for segment in &self.0 {
            match (segment, segment.key()) {
                (_, Some(key)) if key.len() <= POINTER_KEY_BYTES => {
                    text.push('/');
                    if key.bytes().any(|byte| byte == b'~' || byte == b'/') {
                        text.push_str(&key.replace('~', "~0").replace('/', "~1"));
                    } else {
                        text.push_str(key);
                    }
                }
                (Segment::Index(index), _) => {
                    text.extend(["/", itoa::Buffer::new().format(*index)])
                }
                _ => return,
            }
        }
    }
}

/// Whether a key reads well without quotes.
fn is_plain(key: &str) -> bool {
    (1..=limits::QUOTED_CHARS).contains(&key.len())
        && key.chars().all(|character| {
            character.is_alphanumeric() || matches!(character, '_' | '-' | '$' | '@')
        })
}
