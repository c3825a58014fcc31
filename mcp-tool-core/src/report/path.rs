//! Where a problem is.

use std::fmt::Write;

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
    pub(super) order: Vec<(usize, String)>,
}

impl Path {
    pub(super) fn of(at: &At<'_>) -> Self {
        let mut path = Self { pointer: String::new(), readable: String::new(), order: Vec::new() };
        path.extend(at);
        let readable = &mut path.readable;
        if readable.len() > READABLE_BYTES {
            let head = readable.floor_char_boundary(READABLE_BYTES / 2);
            let tail = readable.ceil_char_boundary(readable.len() - READABLE_BYTES / 2);
            readable.replace_range(head..tail, "…");
        }
        path
    }

    /// Adds the steps from the root to `at`.
    fn extend(&mut self, at: &At<'_>) {
        // Whether the pointer has kept up.
        let mut exact = true;
        let mut steps: Vec<_> =
            at.ancestors().filter(|at| !matches!(at.step, Step::Same)).collect();
        while let Some(at) = steps.pop() {
            let (rank, key) = match at.step {
                Step::Same => continue,
                Step::Index(index) => {
                    _ = write!(self.readable, "[{index}]");
                    if exact {
                        _ = write!(self.pointer, "/{index}");
                    }
                    self.order.push((index, String::new()));
                    continue;
                }
                Step::Entry(_) | Step::Key(_) if at.parent.is_some_and(has_sensitive_keys) => {
                    self.readable.push_str("[…]");
                    exact = false;
                    continue;
                }
                Step::Undeclared(key) => (0, key),
                Step::Field(field, rank) => (rank as usize + 1, field.name),
                Step::Entry(key) | Step::Key(key) => (usize::MAX, key),
            };
            self.push_readable(key);
            exact &= key.len() <= POINTER_KEY_BYTES;
            if exact {
                self.push_pointer(key);
            }
            let tiebreak = if matches!(at.step, Step::Field(..)) { 0 } else { POINTER_KEY_BYTES };
            self.order.push((rank, key[..key.floor_char_boundary(tiebreak)].to_owned()));
        }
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
        for character in key.chars() {
            match character {
                '~' => self.pointer.push_str("~0"),
                '/' => self.pointer.push_str("~1"),
                _ => self.pointer.push(character),
            }
        }
    }
}
