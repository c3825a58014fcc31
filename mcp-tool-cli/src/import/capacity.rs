//! Whether the types for one schema are within the derive's limits.

use std::collections::{HashMap, HashSet};

use mcp_tool_rules::limits::{
    DEFINITION_BYTES, FIELDS, MERGED_FIELDS, RECURSIVE_TYPES, TYPE_NESTING,
};
use serde_json::Value;

use super::attempt::{Attempt, refuse};
use super::model::{Body, Field, ItemId, Module, Ruled, Type, Words};

/// Generous guesses at what the derive writes around any value, and for `serde_json::Value`.
const VALUE_BYTES: usize = 64;
const ANY_BYTES: usize = 256;

pub fn check(module: &Module, root: &Type) -> Attempt<()> {
    let mut gauge =
        Gauge { module, recursive: HashSet::new(), sizes: HashMap::new(), is_too_wide: false };
    let mut is_open = HashMap::new();
    root.items().into_iter().for_each(|(id, _)| gauge.find_cycles(id, &mut is_open));
    let mut whole = gauge.ty(root);
    for id in gauge.recursive.clone() {
        whole = whole.beside(gauge.item(id));
    }
    if gauge.recursive.len() > RECURSIVE_TYPES {
        refuse(format!("more than {RECURSIVE_TYPES} recursive types"))
    } else if gauge.is_too_wide {
        refuse(format!("more than {FIELDS} fields in one object"))
    } else if whole.levels >= TYPE_NESTING.into() {
        refuse(format!("types nested more than {TYPE_NESTING} levels deep"))
    // Half of a definition is for the tool's other schema.
    } else if whole.bytes > DEFINITION_BYTES / 2 {
        refuse("its size with every type written out")
    } else {
        Ok(())
    }
}

/// At least what a type takes once the derive has rendered it.
#[derive(Clone, Copy, Default)]
struct Size {
    levels: usize,
    bytes: usize,
}

impl Size {
    fn beside(self, other: Self) -> Self {
        Self {
            levels: self.levels.max(other.levels),
            bytes: self.bytes.saturating_add(other.bytes),
        }
    }

    fn plus(self, levels: usize, bytes: usize) -> Self {
        Self { levels: self.levels + levels, bytes: self.bytes.saturating_add(bytes) }
    }
}

struct Gauge<'a> {
    module: &'a Module,
    /// The items that are rendered once, and referred to from everywhere else.
    recursive: HashSet<ItemId>,
    sizes: HashMap<ItemId, Size>,
    is_too_wide: bool,
}

impl Gauge<'_> {
    fn find_cycles(&mut self, id: ItemId, is_open: &mut HashMap<ItemId, bool>) {
        match is_open.get(&id) {
            Some(true) => _ = self.recursive.insert(id),
            Some(false) => {}
            None => {
                is_open.insert(id, true);
                for (inner, _) in
                    self.module.items[id].body.types().into_iter().flat_map(Type::items)
                {
                    self.find_cycles(inner, is_open);
                }
                is_open.insert(id, false);
            }
        }
    }

    fn ty(&mut self, ty: &Type) -> Size {
        let size = match ty {
            Type::Any => Size { levels: 0, bytes: ANY_BYTES },
            Type::Item(id) if !self.recursive.contains(id) => self.item(*id),
            Type::Primitive(_) | Type::Null | Type::Item(_) => Size::default(),
            Type::Nullable(inner) | Type::List(inner) => self.ty(inner).plus(1, 0),
            Type::Map(inner) => self.ty(inner).plus(2, 0),
            Type::Tuple(members) => {
                members.iter().fold(Size::default(), |sum, it| sum.beside(self.ty(it))).plus(2, 0)
            }
        };
        size.plus(0, VALUE_BYTES)
    }

    fn item(&mut self, id: ItemId) -> Size {
        if let Some(size) = self.sizes.get(&id) {
            return *size;
        }
        let item = &self.module.items[id];
        let size = self.body(&item.body).plus(0, text_bytes("", &item.words));
        self.sizes.insert(id, size);
        size
    }

    fn body(&mut self, body: &Body) -> Size {
        match body {
            Body::Newtype(inner) => self.ruled(inner),
            Body::Struct(fields) => {
                self.is_too_wide |= fields.len() > FIELDS;
                fields.iter().fold(Size::default(), |sum, it| sum.beside(self.field(it))).plus(1, 0)
            }
            Body::Enum(_, variants) => {
                self.is_too_wide |= body.types().len() > MERGED_FIELDS;
                let sizes = variants.iter().map(|it| {
                    let is_bare = it.words.description.is_empty() && it.body.types().is_empty();
                    self.body(&it.body).plus(
                        0,
                        text_bytes(&it.key, &it.words) + if is_bare { 0 } else { 2 * VALUE_BYTES },
                    )
                });
                sizes.fold(Size::default(), Size::beside).plus(1, 0)
            }
        }
    }

    fn field(&mut self, field: &Field) -> Size {
        let values: usize =
            field.default.iter().chain(&field.examples).map(|it| it.to_string().len()).sum();
        let key = field.key.as_deref().unwrap_or_default();
        let levels = usize::from(field.key.is_none() || !field.required);
        self.ruled(&field.value).plus(levels, key.len() + text_bytes(key, &field.words) + values)
    }

    fn ruled(&mut self, ruled: &Ruled) -> Size {
        self.ty(&ruled.ty).plus(0, ruled.rules.iter().map(|rule| rule.to_string().len() + 16).sum())
    }
}

fn text_bytes(key: &str, words: &Words) -> usize {
    [key, &words.description].iter().map(|text| Value::from(*text).to_string().len()).sum()
}
