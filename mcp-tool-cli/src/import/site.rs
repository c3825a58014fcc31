//! Where in a tool a schema stands.

use serde_json::Value;

use super::model::ItemId;
use super::names;
use crate::headers::mirrored;
use crate::schema::{Address, HEADER, Node};
use crate::text::clip;
use crate::tool::Side;

/// Where in a tool a schema stands.
#[derive(Clone)]
pub struct Site {
    pub side: Side,
    /// Such as `search.filters[].year`, for notes.
    pub path: String,
    /// A name for a type here, unless the schema has one.
    pub wish: String,
    pub parent: Option<ItemId>,
    /// Whether a header may stand on a property of an object here.
    pub allows_headers: bool,
    /// The tool's input, which is never shared with another tool.
    pub root: Option<(String, Vec<Address>)>,
}

impl Site {
    pub fn property(&self, key: &str) -> Self {
        Self {
            path: clip(&format!("{}.{key}", self.path), 200),
            wish: names::pascal(key),
            ..self.clone()
        }
    }

    /// Whether `node`, which stands here, has a header on it or inside it.
    pub fn has_header(&self, node: &Node) -> bool {
        let has = |schema: &&Value| schema.get(HEADER).is_some() || !mirrored(schema).is_empty();
        self.allows_headers && node.parts().first().is_some_and(has)
    }

    /// The site of an array's items or a map's values.
    pub fn element(&self, step: &str) -> Self {
        let (path, wish) =
            (clip(&format!("{}{step}", self.path), 200), names::singular(&self.wish));
        Self { path, wish, allows_headers: false, ..self.clone() }
    }
}
