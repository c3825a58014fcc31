//! From a schema to a Rust type.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use indexmap::IndexMap;
use quote::quote;
use serde_json::Value;

use super::model::{Body, Item, ItemId, Module, Ruled, Type, Words};
use super::names;
use super::notes::Notes;
use super::scalars::size_rules;
use crate::schema::{Address, Identity, JsonType, Node, address, is_annotation, subschemas};
use crate::text::clip;
use crate::tool::Side;

/// Why the attributes cannot say what a schema says.
pub struct Inexpressible(pub String);

pub type Attempt<T> = Result<T, Inexpressible>;

pub fn refuse<T>(reason: impl Into<String>) -> Attempt<T> {
    Err(Inexpressible(reason.into()))
}

/// The keywords that no attribute stands for, by the type that they apply to.
const UNSUPPORTED: [(Option<JsonType>, &[&str]); 3] = [
    (None, &["not", "if", "$dynamicRef", "$recursiveRef"]),
    (Some(JsonType::Array), &["contains", "unevaluatedItems"]),
    (
        Some(JsonType::Object),
        &["patternProperties", "dependentRequired", "dependentSchemas", "dependencies"],
    ),
];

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

    /// The site of an array's items or a map's values.
    pub fn element(&self, step: &str) -> Self {
        let (path, wish) =
            (clip(&format!("{}{step}", self.path), 200), names::singular(&self.wish));
        Self { path, wish, allows_headers: false, ..self.clone() }
    }
}

pub struct Importer {
    pub faithful: bool,
    pub module: Module,
    pub notes: Notes,
    /// Comments for the field, or else the tool, that is being read.
    pub reminders: Vec<String>,
    /// The item for each fingerprint, in the order of the items.
    known: IndexMap<u64, ItemId>,
    /// The arrays and maps being read since the nearest item, to notice one that holds itself.
    open: Vec<Identity>,
}

impl Importer {
    pub fn new(faithful: bool) -> Self {
        Self {
            faithful,
            module: Module::default(),
            notes: Notes::default(),
            reminders: Vec::new(),
            known: IndexMap::new(),
            open: Vec::new(),
        }
    }

    /// Runs `work`, and forgets the items and notes that it made if it fails.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Attempt<T>) -> Attempt<T> {
        let (items, known, notes) = (self.module.items.len(), self.known.len(), self.notes.len());
        work(self).inspect_err(|_| {
            self.module.items.truncate(items);
            self.known.truncate(known);
            self.notes.truncate(notes);
        })
    }

    /// The type for one alternative: a node with no union left in it.
    pub fn plain(&mut self, node: &Node, site: &Site) -> Attempt<Ruled> {
        let kind = self.checked_kind(node)?;
        match kind {
            None => Ok(Type::Any.into()),
            Some(JsonType::Null) => Ok(Type::Null.into()),
            Some(JsonType::Boolean) => Ok(Type::Primitive("bool").into()),
            Some(JsonType::String) => {
                Ok(Ruled { ty: Type::Primitive("String"), rules: self.string_rules(node, site)? })
            }
            Some(JsonType::Integer | JsonType::Number) => super::scalars::number(node),
            Some(JsonType::Object)
                if !node.property_names().is_empty()
                    || !node.required().is_empty()
                    || node.other_properties().is_nothing() =>
            {
                Ok(Type::Item(self.structure(node, site)?).into())
            }
            Some(JsonType::Object | JsonType::Array) if self.open.contains(&node.identity()) => {
                refuse("a collection that holds itself")
            }
            Some(kind) => {
                self.open.push(node.identity());
                let collection = if kind == JsonType::Array {
                    self.array(node, site)
                } else {
                    self.map(node, site)
                };
                self.open.pop();
                collection
            }
        }
    }

    /// The node's type, once it is known to use no keyword that the attributes lack.
    pub fn checked_kind(&self, node: &Node) -> Attempt<Option<JsonType>> {
        let kind = if self.faithful { node.kind() } else { node.likely_kind() };
        let applying = UNSUPPORTED.iter().filter(|(only, _)| only.is_none() || *only == kind);
        if let Some(keyword) =
            applying.flat_map(|(_, keywords)| *keywords).find(|it| node.get(it).is_some())
        {
            return refuse(format!("`{keyword}`"));
        }
        match kind {
            Some(JsonType::Object) if !node.has_plain_unevaluated() => {
                refuse("`unevaluatedProperties`")
            }
            _ if node.unfollowed().is_some() => refuse("a $ref that cannot be followed"),
            None | Some(JsonType::Object) if node.condition_branches().is_some() => {
                refuse("a choice of required keys")
            }
            None if node.keywords().iter().any(|it| {
                !is_annotation(it) && !matches!(*it, "$ref" | "allOf" | "anyOf" | "oneOf")
            }) =>
            {
                refuse("rules without a type")
            }
            _ => Ok(kind),
        }
    }

    fn array(&mut self, node: &Node, site: &Site) -> Attempt<Ruled> {
        let (length, count) = (node.tuple_length(), node.count(JsonType::Array));
        if length > 0 {
            let is_closed = node.other_items().is_nothing() || count.max == Some(length as u64);
            let members =
                (0..length).map(|at| self.ruled(&node.item(at), &site.element(&format!("[{at}]"))));
            let members = members.collect::<Attempt<Vec<_>>>()?;
            let is_plain =
                members.iter().all(|member| member.rules.is_empty()) && !node.is("uniqueItems");
            if !is_closed
                || count.min != length as u64
                || count.max.is_some_and(|max| max < count.min)
                || !is_plain
                || length > 12
            {
                return refuse("leading items that are not a plain tuple");
            }
            return Ok(Type::Tuple(members.into_iter().map(|member| member.ty).collect()).into());
        }
        let items = self.ruled(&node.other_items(), &site.element("[]"))?;
        let mut rules = size_rules(count)?;
        rules.extend(node.is("uniqueItems").then(|| quote!(unique)));
        rules.extend(nested(quote!(each), &items.rules));
        Ok(Ruled { ty: Type::List(items.ty.into()), rules })
    }

    pub fn map(&mut self, node: &Node, site: &Site) -> Attempt<Ruled> {
        let values = self.ruled(&node.other_properties(), &site.element(".*"))?;
        let keys = node.child(node.all("propertyNames")).narrowed_to(JsonType::String);
        if keys.literals().is_some() || keys.branches().is_some() || keys.is_nothing() {
            return refuse("`propertyNames`");
        }
        self.checked_kind(&keys)?;
        let mut rules = size_rules(node.count(JsonType::Object))?;
        rules.extend(nested(quote!(keys), &self.string_rules(&keys, site)?));
        rules.extend(nested(quote!(each), &values.rules));
        Ok(Ruled { ty: Type::Map(values.ty.into()), rules })
    }

    /// The item for `node`, which `build` fills in unless an equal one has been made before.
    pub fn item(
        &mut self,
        node: &Node,
        site: &Site,
        build: impl FnOnce(&mut Self, &Site) -> Attempt<Body>,
    ) -> Attempt<ItemId> {
        let definition = node.definition().filter(|_| node.is_own_definition());
        let wish = definition.map_or_else(|| site.wish.clone(), names::of_definition);
        let tool =
            site.root.as_ref().filter(|(_, root)| *root == node.identity().0).map(|(name, _)| name);
        let fingerprint = fingerprint(node, tool.unwrap_or(&wish), tool.is_none().then_some(site));
        if let Some(id) = self.known.get(&fingerprint) {
            return Ok(*id);
        }
        let id = self.module.items.len();
        let description = definition.and_then(|_| node.all("description").last()?.as_str());
        let words =
            Words { description: description.unwrap_or_default().to_owned(), comments: Vec::new() };
        self.known.insert(fingerprint, id);
        self.module.items.push(Item {
            wish,
            parent: site.parent,
            words,
            attributes: Vec::new(),
            body: Body::Struct(Vec::new()),
        });

        let outer = std::mem::take(&mut self.open);
        let body = build(self, &Site { parent: Some(id), ..site.clone() });
        self.open = outer;
        self.module.items[id].body = body?;
        Ok(id)
    }
}

/// `each(..)` or `keys(..)`, unless there is nothing to put in it.
fn nested(
    name: proc_macro2::TokenStream,
    rules: &[proc_macro2::TokenStream],
) -> Option<proc_macro2::TokenStream> {
    (!rules.is_empty()).then(|| quote!(#name(#(#rules),*)))
}

/// Equal for schemas that make the same item, in one tool or in several.
fn fingerprint(node: &Node, name: &str, site: Option<&Site>) -> u64 {
    let mut hasher = DefaultHasher::new();
    (name, site.map(|_| node.types())).hash(&mut hasher);
    let (mut pending, mut seen) = (Vec::new(), HashSet::new());
    for part in node.parts() {
        // What is said at the place of use goes on the field, not on the item.
        let members = part.as_object().into_iter().flatten();
        members
            .filter(|(key, value)| node.is_assertion(key, value) && *key != "type")
            .for_each(|member| member.hash(&mut hasher));
        let inner = subschemas(part)
            .into_iter()
            .filter(|(keyword, ..)| node.is_assertion(keyword, &part[keyword]));
        pending.extend(inner.map(|(.., schema)| schema));
    }
    let (mut depends_on_side, mut has_header) = (false, false);
    while let Some(schema) = pending.pop() {
        let mentions_null = |value: &Value| {
            value == "null"
                || value
                    .as_array()
                    .is_some_and(|all| all.iter().any(|it| it == "null" || it.is_null()))
        };
        depends_on_side |= schema.get("default").is_some()
            || mentions_null(&schema["type"])
            || mentions_null(&schema["enum"]);
        has_header |= schema.get(crate::schema::HEADER).is_some();
        pending.extend(subschemas(schema).into_iter().map(|(.., inner)| inner));
        if let Some(target) =
            node.document.target(schema).filter(|target| seen.insert(address(target)))
        {
            target.hash(&mut hasher);
            pending.push(target);
        }
    }
    site.map(|site| (depends_on_side.then_some(site.side), has_header && site.allows_headers))
        .hash(&mut hasher);
    hasher.finish()
}
