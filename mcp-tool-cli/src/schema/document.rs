//! A whole schema: its dialect, its references resolved, and validators for its parts.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::error::Error;

use anyhow::{Result, ensure};
use jsonschema::{Draft, PatternCache, Registry, Retrieve, Uri, ValidationOptions, Validator};
use referencing::Resolver;
use serde_json::Value;

use super::expansion;
use super::walk::{Address, Place, address, subschemas};
use crate::{limits, pointer};

/// The address that a schema without an `$id` goes by.
const BASE: &str = "json-schema:///";

/// Options for validators that never fetch a remote `$ref`.
pub fn validator_options<'a>() -> ValidationOptions<'a> {
    thread_local!(static PATTERNS: PatternCache = PatternCache::new());
    jsonschema::options().offline().with_pattern_cache(PATTERNS.with(Clone::clone))
}

pub struct Document<'a> {
    pub root: &'a Value,
    /// [`Draft::Unknown`] when `$schema` names no dialect that is supported.
    pub draft: Draft,
    /// Every subschema, parents first.
    pub places: Vec<Place<'a>>,
    /// The schemas whose reference leads nowhere, each with the keyword that holds it.
    pub unresolved: Vec<(&'a Value, &'static str)>,
    targets: HashMap<Address, &'a Value>,
    positions: HashMap<Address, Position<'a>>,
    registry: Option<Registry<'a>>,
    validators: RefCell<HashMap<Address, Option<Validator>>>,
}

/// A value that could be a schema or hold one, and the step to it from its parent.
struct Position<'a> {
    value: &'a Value,
    step: Option<(Address, Step<'a>)>,
}

enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

/// Stands `false` in for every remote schema, so that the local references still resolve.
struct NeverFetch;

impl Retrieve for NeverFetch {
    fn retrieve(&self, _: &Uri<String>) -> Result<Value, Box<dyn Error + Send + Sync>> {
        Ok(Value::Bool(false))
    }
}

impl<'a> Document<'a> {
    /// Fails only past the limits: a malformed schema is read as far as it makes sense.
    pub fn new(root: &'a Value) -> Result<Self> {
        let mut document = Self {
            root,
            draft: Draft::Draft202012.detect(root),
            places: Vec::new(),
            unresolved: Vec::new(),
            targets: HashMap::new(),
            positions: HashMap::new(),
            registry: None,
            validators: RefCell::default(),
        };
        document.index(root, None, 0)?;
        let has_references = document.positions.values().any(|at| reference(at.value).is_some());
        let registry = has_references.then(|| document.build_registry()).flatten();
        let base = jsonschema::uri::from_str(BASE)?;
        let resolver = registry.as_ref().map(|registry| registry.resolver(base));
        document.walk(resolver);
        document.registry = registry;
        if has_references {
            expansion::check(&document.places, &document.targets)?;
        }
        Ok(document)
    }

    /// What the `$ref` in `schema` points at.
    pub fn target(&self, schema: &Value) -> Option<&'a Value> {
        self.targets.get(&address(schema)).copied()
    }

    /// The part of this document that has `address`.
    pub fn at(&self, address: Address) -> Option<&'a Value> {
        self.positions.get(&address).map(|position| position.value)
    }

    /// Whether the keywords beside a `$ref` count, which they do not up to draft 7.
    pub fn reads_beside_references(&self) -> bool {
        !matches!(self.draft, Draft::Draft4 | Draft::Draft6 | Draft::Draft7)
    }

    /// The JSON Pointer from the root to `schema`.
    pub fn pointer(&self, schema: &Value) -> String {
        self.pointer_to(address(schema))
    }

    /// The key that `schema` stands under, which for a definition is its name.
    pub fn key(&self, schema: &Value) -> Option<&'a str> {
        match self.positions.get(&address(schema))?.step {
            Some((_, Step::Key(key))) => Some(key),
            _ => None,
        }
    }

    /// The place at `index` and those around it, from the inside out.
    pub fn ancestry(&self, index: usize) -> impl Iterator<Item = &Place<'a>> {
        let parent = |place: &&Place| place.parent.map(|index| &self.places[index]);
        std::iter::successors(self.places.get(index), parent)
    }

    /// Whether `schema`, a part of this document, accepts `value`, formats included.
    /// `None` when it cannot be compiled.
    pub fn accepts(&self, schema: &Value, value: &Value) -> Option<bool> {
        self.with_validator(schema, |validator| validator.is_valid(value))
    }

    pub fn with_validator<T>(
        &self,
        schema: &Value,
        ask: impl FnOnce(&Validator) -> T,
    ) -> Option<T> {
        let mut validators = self.validators.borrow_mut();
        validators.entry(address(schema)).or_insert_with(|| self.compile(schema)).as_ref().map(ask)
    }

    fn compile(&self, schema: &Value) -> Option<Validator> {
        let options =
            validator_options().with_draft(self.known_draft()).should_validate_formats(true);
        match &self.registry {
            _ if !self.unresolved.is_empty() && address(schema) == address(self.root) => None,
            Some(registry) if schema.is_object() => {
                options.with_registry(registry).build_at(BASE, &self.pointer(schema)).ok()
            }
            _ => options.build(schema).ok(),
        }
    }

    fn known_draft(&self) -> Draft {
        if self.draft == Draft::Unknown { Draft::Draft202012 } else { self.draft }
    }

    fn pointer_to(&self, at: Address) -> String {
        match self.positions.get(&at).and_then(|position| position.step.as_ref()) {
            Some((parent, Step::Key(key))) => pointer::join(&self.pointer_to(*parent), key),
            Some((parent, Step::Index(index))) => format!("{}/{index}", self.pointer_to(*parent)),
            None => String::new(),
        }
    }

    /// Records where `value` and all that is in it stand. `length` is that of the keys above it.
    fn index(
        &mut self,
        value: &'a Value,
        step: Option<(Address, Step<'a>)>,
        length: usize,
    ) -> Result<()> {
        let (here, most) = (address(value), limits::PATH_BYTES);
        ensure!(
            length <= most,
            "the keys on one path in it are longer than the limit of {most} bytes"
        );
        match value {
            Value::Object(members) => {
                for (key, member) in members {
                    self.index(member, Some((here, Step::Key(key))), length + key.len())?;
                }
            }
            Value::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    self.index(item, Some((here, Step::Index(index))), length)?;
                }
            }
            Value::Bool(_) => {}
            _ => return Ok(()),
        }
        self.positions.insert(here, Position { value, step });
        Ok(())
    }

    fn build_registry(&self) -> Option<Registry<'a>> {
        let resource = self.known_draft().create_resource_ref(self.root);
        let registry = Registry::new().retriever(NeverFetch).draft(self.known_draft());
        registry.add(BASE, resource).ok()?.prepare().ok()
    }

    /// Lists the places, and resolves each reference from the base URI in force where it stands.
    fn walk(&mut self, resolver: Option<Resolver>) {
        let draft = self.known_draft();
        let root = Place { schema: self.root, keyword: "", name: None, parent: None };
        // Targets wait for the plain walk to end, so a definition is listed where it is written.
        let (mut pending, mut referenced) = (vec![(root, resolver)], Vec::new());
        let mut seen = HashSet::new();
        while let Some((place, mut resolver)) = pending.pop().or_else(|| referenced.pop()) {
            if !seen.insert(address(place.schema)) {
                continue;
            }
            let parent = Some(self.places.len());
            self.places.push(place);
            if place.keyword != "$ref" {
                let resource = draft.create_resource_ref(place.schema);
                resolver = resolver.and_then(|resolver| resolver.in_subresource(resource).ok());
            }
            if let Some((keyword, uri)) = reference(place.schema) {
                let found = resolver.as_ref().and_then(|resolver| resolver.lookup(uri).ok());
                let found = found.map(|found| found.into_inner());
                match found
                    .map(|(it, resolver, _)| (it, self.positions.get(&address(it)), resolver))
                {
                    Some((_, Some(&Position { value: schema, .. }), resolver))
                        if !schema.is_array() =>
                    {
                        self.targets.insert(address(place.schema), schema);
                        let target = Place { schema, keyword: "$ref", name: None, parent };
                        referenced.push((target, Some(resolver)));
                    }
                    // A meta-schema, which every validator has built in.
                    Some((Value::Object(_), None, _)) => {}
                    _ => self.unresolved.push((place.schema, keyword)),
                }
            }
            for (keyword, name, schema) in subschemas(place.schema).into_iter().rev() {
                pending.push((Place { schema, keyword, name, parent }, resolver.clone()));
            }
        }
    }
}

fn reference(schema: &Value) -> Option<(&'static str, &str)> {
    let keywords = ["$ref", "$dynamicRef", "$recursiveRef"];
    keywords.into_iter().find_map(|keyword| Some((keyword, schema.get(keyword)?.as_str()?)))
}
