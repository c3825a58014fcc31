//! JSON Pointers (RFC 6901).

use serde_json::Value;

/// The pointer to `key` inside what `pointer` points at.
pub fn join(pointer: &str, key: &str) -> String {
    format!("{pointer}{}", jsonschema::paths::Location::new().join(key))
}

/// The way to a value, which costs nothing until it is written out.
pub enum Path<'a> {
    Root,
    Key(&'a Path<'a>, &'a str),
    Index(&'a Path<'a>, usize),
}

impl Path<'_> {
    pub fn pointer(&self) -> String {
        match self {
            Self::Root => String::new(),
            Self::Key(parent, key) => join(&parent.pointer(), key),
            Self::Index(parent, index) => format!("{}/{index}", parent.pointer()),
        }
    }

    pub fn last_key(&self) -> Option<&str> {
        if let Self::Key(_, key) = self { Some(key) } else { None }
    }
}

/// Shows `visitor` each value in `root`, and goes inside those for which it returns `true`.
pub fn visit<'v>(root: &'v Value, visitor: &mut impl FnMut(&Path, &'v Value) -> bool) {
    fn descend<'v>(
        path: &Path,
        value: &'v Value,
        visitor: &mut impl FnMut(&Path, &'v Value) -> bool,
    ) {
        if visitor(path, value) {
            for (key, member) in value.as_object().into_iter().flatten() {
                descend(&Path::Key(path, key), member, visitor);
            }
            for (index, item) in value.as_array().into_iter().flatten().enumerate() {
                descend(&Path::Index(path, index), item, visitor);
            }
        }
    }
    descend(&Path::Root, root, visitor);
}
