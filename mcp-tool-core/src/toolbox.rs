//! A server's set of tools.

use crate::render::{Listing, ToolList};
use crate::shape::Fault;
use crate::text::slot_of;
use crate::verify::raise;

/// A set of tools with distinct names, in a fixed order. `toolbox!` makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Toolbox {
    names: &'static [&'static str],
    definitions: &'static [&'static str],
    json: &'static str,
}

impl Toolbox {
    #[doc(hidden)]
    pub const fn new<const N: usize>(
        names: &'static [&'static str],
        definitions: &'static [&'static str],
        list: &'static ToolList<N>,
    ) -> Self {
        Self { names, definitions, json: list.as_str() }
    }

    /// `{"tools":[..]}`. A reply to `tools/list` adds `resultType`, `ttlMs` and `cacheScope`.
    pub const fn json(&self) -> &'static str {
        self.json
    }

    /// Each tool's name.
    pub const fn names(&self) -> &'static [&'static str] {
        self.names
    }

    /// Each tool's `Tool` object, as JSON.
    pub const fn definitions(&self) -> &'static [&'static str] {
        self.definitions
    }
}

/// For each of `N` entries, whether an earlier one has its name. `SLOTS` must exceed `N`.
///
/// `places` says which entry each name is, since a `#[cfg]` may have removed some.
pub const fn repeats<const N: usize, const SLOTS: usize>(
    names: &[&'static str],
    places: &[usize],
) -> [bool; N] {
    let (mut table, mut repeats, mut index) = ([None; SLOTS], [false; N], 0);
    while index < names.len() {
        let name = names[index];
        repeats[places[index]] = table[slot_of(&table, name)].replace(name).is_some();
        index += 1;
    }
    repeats
}

/// Reports a tool that could not be rendered, or whose name is taken.
#[track_caller]
pub const fn listed(listing: &Listing, repeats: bool, name: &'static str, label: &str) {
    raise(label, listing.fault);
    if repeats {
        raise(label, Some(Fault::new(Fault::TOOL_REPEATED, [name])));
    }
}
