//! Where a problem is: for a reader, for a program, and for sorting.

use super::location::{Location, Step};
use super::quote::{push_quoted, quote};
use super::secrets::has_sensitive_keys;
use crate::limits;
use crate::text::{ceil_boundary, floor_boundary};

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
    /// Its index, and its name.
    Field(usize, &'static str),
    /// The index of a flattened field, which has no key and only orders its problems.
    Flattened(usize),
    Entry(Box<str>),
    SensitiveKey,
    Index(usize),
}

impl Segment {
    fn key(&self) -> Option<&str> {
        match self {
            Self::Undeclared(key) | Self::Entry(key) => Some(key),
            Self::Field(_, name) => Some(name),
            Self::Flattened(_) | Self::SensitiveKey | Self::Index(_) => None,
        }
    }
}

impl Path {
    pub(super) fn of(location: &Location<'_>) -> Self {
        let cut = |key: &str| key[..ceil_boundary(key, POINTER_KEY_BYTES + 1)].into();
        let mut segments = Vec::with_capacity(location.depth.into());
        // A tag is listed before the fields of its object, even where its enum is flattened.
        let is_tag = matches!(location.step, Step::Tag(_));
        for it in location.ancestors() {
            segments.push(match it.step {
                Step::Narrowed | Step::Unquoted => continue,
                Step::Flattened(..) if is_tag && it.depth + 1 == location.depth => continue,
                Step::Flattened(index) => Segment::Flattened(index),
                Step::Field(field, index) => Segment::Field(index, field.name),
                Step::Tag(field) => Segment::Field(0, field.name),
                Step::Index(index) => Segment::Index(index),
                _ if it.parent.is_some_and(has_sensitive_keys) => Segment::SensitiveKey,
                Step::Undeclared(key) => Segment::Undeclared(cut(key)),
                Step::Entry(key) | Step::Key(key) => Segment::Entry(cut(key)),
            });
        }
        segments.reverse();
        Self(segments)
    }

    /// Whether the value at `inner` lies within this one, or is it.
    pub(super) fn encloses(&self, inner: &Self) -> bool {
        inner.0.starts_with(&self.0)
    }

    /// If so, two values may have this same path.
    pub(super) fn hides_a_key(&self) -> bool {
        self.0.contains(&Segment::SensitiveKey)
    }

    fn shown(&self) -> impl Iterator<Item = &Segment> {
        self.0.iter().filter(|segment| !matches!(segment, Segment::Flattened(_)))
    }

    /// `filters[2].year`
    pub(super) fn push_readable(&self, text: &mut String) {
        let start = text.len();
        for segment in self.shown() {
            match (segment, segment.key()) {
                (_, Some(key)) => push_key(key, text.len() == start, text),
                (Segment::Index(index), _) => {
                    text.extend(["[", itoa::Buffer::new().format(*index), "]"]);
                }
                _ => text.push_str("[…]"),
            }
        }
        if text.len() - start > READABLE_BYTES {
            let head = floor_boundary(text, start + READABLE_BYTES / 2);
            let tail = ceil_boundary(text, text.len() - READABLE_BYTES / 2);
            text.replace_range(head..tail, "…");
        }
    }

    /// `/filters/2/year`, as far as it can be told.
    pub(super) fn push_pointer(&self, text: &mut String) {
        for segment in self.shown() {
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

/// Adds one key to a readable path.
pub(crate) fn push_key(key: &str, is_first: bool, path: &mut String) {
    match (is_first, needs_no_quotes(key)) {
        (true, true) => path.push_str(key),
        (true, false) => push_quoted(key, path),
        (false, true) => path.extend([".", key]),
        (false, false) => path.extend(["[", &quote(key), "]"]),
    }
}

fn needs_no_quotes(key: &str) -> bool {
    (1..=limits::QUOTED_CHARS).contains(&key.len())
        && key.chars().all(|character| {
            character.is_alphanumeric() || matches!(character, '_' | '-' | '$' | '@')
        })
}
