//! What follows from how the items refer to one another.

use std::collections::HashSet;

use super::model::{ItemId, Module};
use crate::tool::Side;

pub struct Graph {
    /// The items that are part of an input, and those that are part of an output.
    used: HashSet<(ItemId, Side)>,
    /// An item for each cycle of several, which the derive needs marked.
    pub recursive: HashSet<ItemId>,
    /// Where the first item holds the second in a `Box`, or it would be of infinite size.
    pub boxed: HashSet<(ItemId, ItemId)>,
}

impl Graph {
    pub fn new(module: &Module) -> Self {
        let edges: Vec<Vec<_>> = (module.items.iter())
            .map(|item| item.body.types().into_iter().flat_map(|ty| ty.items()).collect())
            .collect();

        let outputs = module.tools.iter().flat_map(|tool| &tool.output).flat_map(|ty| ty.items());
        let inputs = module.tools.iter().map(|tool| (tool.input, Side::Input));
        let mut pending: Vec<_> = inputs.chain(outputs.map(|(id, _)| (id, Side::Output))).collect();
        let mut used = HashSet::new();
        while let Some((id, side)) = pending.pop() {
            if used.insert((id, side)) {
                pending.extend(edges[id].iter().map(|(inner, _)| (*inner, side)));
            }
        }

        let cycles = back_edges(&edges, false).into_iter();
        let recursive = cycles.filter(|(from, to)| from != to).map(|(_, to)| to).collect();
        Self { used, recursive, boxed: back_edges(&edges, true) }
    }

    pub fn is_used(&self, id: ItemId, side: Side) -> bool {
        self.used.contains(&(id, side))
    }
}

/// Edges such that every cycle has one of them.
fn back_edges(edges: &[Vec<(ItemId, bool)>], in_place_only: bool) -> HashSet<(ItemId, ItemId)> {
    let mut found = HashSet::new();
    let mut is_open: Vec<Option<bool>> = vec![None; edges.len()];
    let mut path: Vec<(ItemId, usize)> = Vec::new();
    for start in 0..edges.len() {
        path.extend(is_open[start].is_none().then_some((start, 0)));
        while let Some((id, next)) = path.pop() {
            is_open[id] = Some(next < edges[id].len());
            let Some(&(inner, in_place)) = edges[id].get(next) else {
                continue;
            };
            path.push((id, next + 1));
            match is_open[inner] {
                _ if in_place_only && !in_place => {}
                None => path.push((inner, 0)),
                Some(true) => _ = found.insert((id, inner)),
                Some(false) => {}
            }
        }
    }
    found
}
