//! Refusing a small schema whose references stand for a huge one.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::walk::{Address, Place, address, subschemas};
use crate::limits::{EXPANDED_DEPTH, EXPANDED_SUBSCHEMAS};

pub fn check(places: &[Place], targets: &HashMap<Address, &Value>) -> Result<()> {
    let mut expansion = Expansion { targets, visits: HashMap::new(), unsettled: Vec::new() };
    places.iter().try_for_each(|place| expansion.measure(place.schema, 0).map(drop))
}

/// A subschema with its references written out.
#[derive(Clone, Copy)]
struct Size {
    count: u64,
    depth: usize,
    /// The earliest unsettled subschema that it leads back to, if it is on a cycle.
    reaches: usize,
}

/// Tarjan's search for strongly connected components, so that each cycle is counted once.
struct Expansion<'a> {
    /// What each `$ref` points at.
    targets: &'a HashMap<Address, &'a Value>,
    /// What a further reference to each visited subschema adds.
    visits: HashMap<Address, Size>,
    /// The subschemas that may yet turn out to be on a cycle with the current one.
    unsettled: Vec<Address>,
}

impl Expansion<'_> {
    fn measure(&mut self, schema: &Value, level: usize) -> Result<Size> {
        let known = self.visits.get(&address(schema)).copied();
        let depth = level + known.map_or(1, |size| size.depth);
        ensure!(
            depth <= EXPANDED_DEPTH,
            "its $refs nest deeper than the limit of {EXPANDED_DEPTH} levels"
        );
        if let Some(size) = known {
            return Ok(size);
        }
        let position = self.unsettled.len();
        let mut size = Size { count: 1, depth: 1, reaches: position };
        self.visits.insert(address(schema), size);
        self.unsettled.push(address(schema));

        let applied =
            subschemas(schema).into_iter().filter(|it| !matches!(it.0, "$defs" | "definitions"));
        for inner in applied.map(|it| it.2).chain(self.targets.get(&address(schema)).copied()) {
            let inner = self.measure(inner, level + 1)?;
            size.count += inner.count;
            size.depth = size.depth.max(inner.depth + 1);
            size.reaches = size.reaches.min(inner.reaches);
        }
        ensure!(
            size.count <= EXPANDED_SUBSCHEMAS,
            "its $refs expand past the limit of {EXPANDED_SUBSCHEMAS} subschemas"
        );
        if size.reaches == position {
            size.reaches = usize::MAX;
            self.visits.extend(self.unsettled.drain(position..).map(|member| (member, size)));
        }
        Ok(size)
    }
}
