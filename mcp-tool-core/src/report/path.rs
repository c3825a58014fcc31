//! Where a problem is.

use super::quote;
use super::secrets::has_sensitive_keys;
use crate::decode::{At, Step};
use crate::limits;

/// Beyond this, twenty pointers could take more memory than the call did.
const POINTER_KEY_BYTES: usize = 1024;
const READABLE_BYTES: usize = 400;

pub(super) struct Path {
    /// `/filters/2/year`
    pub(super) pointer: String,
    /// `filters[2].year`
    pub(super) readable: String,
    /// Sorts unknown keys first, then fields as they are declared, then a map's entries.
    pub(super) order: Vec<u8>,
}

impl Path {
    pub(super) fn of(at: &At<'_>) -> Self {
        let mut path = Self {
            pointer: String::with_capacity(32),
            readable: String::with_capacity(32),
            order: Vec::with_capacity(64),
        };
        path.extend(at);
        let readable = &mut path.readable;
        if readable.len() > READABLE_BYTES {
            let head = readable.floor_char_boundary(READABLE_BYTES / 2);
            let tail = readable.ceil_char_boundary(readable.len() - READABLE_BYTES / 2);
            readable.replace_range(head..tail, "…");
        }
        path
    }

    /// Adds the steps from the root to `at`. Says whether the pointer has kept up.
    fn extend(&mut self, at: &At<'_>) -> bool {
        let exact = at.parent.is_none_or(|parent| self.extend(parent));
        let (rank, key) = match at.step {
            Step::Same => return exact,
            Step::Index(index) => {
                let mut digits = itoa::Buffer::new();
                let digits = digits.format(index);
                self.readable.extend(["[", digits, "]"]);
                self.pointer.extend(if exact { ["/", digits] } else { ["", ""] });
                self.order.extend((index as u64).to_be_bytes());
                return exact;
            }
            Step::Entry(_) | Step::Key(_) | Step::Undeclared(_)
                if at.parent.is_some_and(has_sensitive_keys) =>
            {
                self.readable.push_str("[…]");
                return false;
            }
            Step::Undeclared(key) => (0, key),
            Step::Field(field, rank) => (rank + 1, field.name),
            Step::Entry(key) | Step::Key(key) => (u32::MAX, key),
        };
        self.push_readable(key);
        self.order.extend(rank.to_be_bytes());
        self.order.extend_from_slice(&key.as_bytes()[..key.len().min(POINTER_KEY_BYTES)]);
        self.order.push(0);
        let exact = exact && key.len() <= POINTER_KEY_BYTES;
        if exact {
            self.push_pointer(key);
        }
        exact
    }

    fn push_readable(&mut self, key: &str) {
        let is_plain = (1..=limits::QUOTED_CHARS).contains(&key.len())
            && key
                .chars()
                .all(|character| character.is_alphanumeric() || "_-$@".contains(character));
        match (is_plain, self.readable.is_empty()) {
            (true, true) => self.readable.push_str(key),
            (true, false) => self.readable.extend([".", key]),
            (false, true) => self.readable.push_str(&quote(key)),
            (false, false) => self.readable.extend(["[", &quote(key), "]"]),
        }
    }

    fn push_pointer(&mut self, key: &str) {
        self.pointer.push('/');
        if key.bytes().any(|byte| byte == b'~' || byte == b'/') {
            self.pointer.push_str(&key.replace('~', "~0").replace('/', "~1"));
        } else {
            self.pointer.push_str(key);
        }
    }
}
