//! What the attributes cannot express, kept as a hand-written schema.

use indexmap::IndexMap;
use jsonschema::Draft;
use mcp_tool_rules::pattern;
use proc_macro2::TokenStream;
use quote::quote;
use serde_json::{Map, Value, json};

use super::attempt::{Attempt, Inexpressible};
use super::importer::Importer;
use super::model::{Ruled, Type};
use super::site::Site;
use super::{literal, names, patterns};
use crate::schema::{Address, Document, HEADER, Holds, JsonType, Node, address, is_annotation};
use crate::text::visible;

/// The most subschemas that are written out in place of one field's references.
const MOST_INLINED: usize = 10_000;

impl Importer {
    /// Fails with `reason` where the schema cannot stand without its references.
    pub fn hand_written_field(
        &mut self,
        key: &str,
        node: &Node,
        site: &Site,
        reason: Inexpressible,
    ) -> Attempt<Ruled> {
        // Several parts go under `allOf`, where no header may stand.
        if site.has_header(node) && node.outermost().len() > 1 {
            return Err(reason);
        }
        let mut copier = Copier::new(node.document, false);
        let parts =
            node.outermost().into_iter().map(|part| copier.schema(part, site.allows_headers));
        let Some(parts) = parts.collect::<Option<Vec<_>>>() else { return Err(reason) };
        let mut schema = as_object(
            <[_; 1]>::try_from(parts).map_or_else(|all| json!({ "allOf": all }), |[only]| only),
        );
        // It goes in the doc comment.
        schema.shift_remove("description");
        let ty = match node.kind() {
            Some(JsonType::String) => Type::Primitive("String"),
            Some(JsonType::Boolean) => Type::Primitive("bool"),
            _ => Type::Any,
        };
        Ok(Ruled { ty, rules: self.hand_written(key, schema, &copier, site, &reason) })
    }

    /// The attributes for a type that stands for the whole of `document`.
    pub fn hand_written_root(
        &mut self,
        document: &Document,
        site: &Site,
        reason: &Inexpressible,
    ) -> Attempt<Vec<TokenStream>> {
        let mut copier = Copier::new(document, true);
        let unsupported = || {
            Inexpressible(
                "$dynamicRef, a meta-schema or an unsupported pattern in patternProperties"
                    .to_owned(),
            )
        };
        let mut schema =
            as_object(copier.schema(document.root, site.allows_headers).ok_or_else(unsupported)?);
        if site.side == crate::tool::Side::Input {
            schema.entry("type").or_insert(json!("object"));
        }
        let mut next = 0;
        while let Some((_, (name, target))) =
            copier.definitions.as_ref().and_then(|all| all.get_index(next))
        {
            let (name, target) = (name.clone(), *target);
            schema.entry("$defs").or_insert(json!({}))[name] =
                copier.schema(target, false).ok_or_else(unsupported)?;
            next += 1;
        }
        Ok(self.hand_written("", schema, &copier, site, reason))
    }

    /// The user hears of each one.
    fn hand_written(
        &mut self,
        key: &str,
        schema: Map<String, Value>,
        copier: &Copier,
        site: &Site,
        reason: &Inexpressible,
    ) -> Vec<TokenStream> {
        self.notes
            .add(format!("{} keeps a hand-written schema, because of {}", site.path, reason.0), "");
        self.notes.add("hand-written schemas need the `raw-schema` feature of mcp-tool", "");
        copier
            .lost_patterns
            .iter()
            .for_each(|(pattern, error)| self.lose_pattern(pattern, error, site));
        if copier.has_respelled_pattern {
            self.note_respelled_pattern(site);
        }
        let schema = Value::from(schema);
        let text = literal::text(&visible(&schema.to_string()));
        let not_sensitive = self.not_sensitive(key, &schema, site);
        [quote!(schema = #text)].into_iter().chain(not_sensitive).collect()
    }
}

fn as_object(schema: Value) -> Map<String, Value> {
    match schema {
        Value::Object(members) => members,
        Value::Bool(false) => Map::from_iter([("not".to_owned(), json!({}))]),
        _ => Map::new(),
    }
}

/// Copies a schema so that it stands alone, as JSON Schema 2020-12 with linear patterns.
struct Copier<'a> {
    document: &'a Document<'a>,
    /// The targets of references and their new names, or `None` to write them out in place.
    definitions: Option<IndexMap<Address, (String, &'a Value)>>,
    scope: names::Scope,
    open: Vec<Address>,
    inlined: usize,
    lost_patterns: Vec<(String, pattern::Error)>,
    has_respelled_pattern: bool,
}

impl<'a> Copier<'a> {
    fn new(document: &'a Document<'a>, keeps_references: bool) -> Self {
        Self {
            document,
            definitions: keeps_references.then(IndexMap::new),
            scope: names::Scope::default(),
            open: Vec::new(),
            inlined: 0,
            lost_patterns: Vec::new(),
            has_respelled_pattern: false,
        }
    }

    fn schema(&mut self, schema: &Value, allows_headers: bool) -> Option<Value> {
        let Some(members) = schema.as_object() else { return Some(schema.clone()) };
        let has = |keyword| members.contains_key(keyword);
        self.inlined += usize::from(!self.open.is_empty());
        if has("$dynamicRef") || has("$recursiveRef") || self.inlined > MOST_INLINED {
            return None;
        }
        let mut copy = Map::new();
        for (keyword, value) in members {
            match keyword.as_str() {
                "$ref" | "$id" | "id" | "$anchor" | "$dynamicAnchor" | "$schema" | "$defs"
                | "definitions" => {}
                HEADER if !allows_headers => {}
                _ if has("$ref")
                    && !self.document.reads_beside_references()
                    && !is_annotation(keyword) => {}
                // An older dialect ignores the keywords that came after it.
                _ if Draft::Draft202012.is_known_keyword(keyword)
                    && !self.document.draft.is_known_keyword(keyword)
                    && !is_annotation(keyword) => {}
                _ => _ = copy.insert(keyword.clone(), self.value(keyword, value, allows_headers)?),
            }
        }
        modernise(&mut copy);
        let mut conjuncts = self.linearise(&mut copy)?;
        conjuncts.extend(if has("$ref") {
            Some(self.reference(self.document.target(schema)?)?)
        } else {
            None
        });
        if copy.is_empty() && conjuncts.len() == 1 {
            return conjuncts.pop();
        } else if !conjuncts.is_empty() {
            copy.entry("allOf").or_insert(json!([])).as_array_mut()?.append(&mut conjuncts);
        }
        Some(copy.into())
    }

    fn value(&mut self, keyword: &str, value: &Value, allows_headers: bool) -> Option<Value> {
        let mut copy = |schema| self.schema(schema, allows_headers && keyword == "properties");
        match (Holds::of(keyword), value) {
            (Holds::Data, _) => Some(value.clone()),
            (Holds::NamedSchemas, Value::Object(named)) => {
                named.iter().map(|(name, it)| Some((name.clone(), copy(it)?))).collect()
            }
            (_, Value::Array(listed)) => listed.iter().map(copy).collect(),
            _ => copy(value),
        }
    }

    fn reference(&mut self, target: &'a Value) -> Option<Value> {
        if let Some(definitions) = &mut self.definitions {
            let wish = self.document.key(target).map_or("Root".to_owned(), names::of_definition);
            let (name, _) = definitions
                .entry(address(target))
                .or_insert_with(|| (self.scope.claim(&wish).to_string(), target));
            return Some(json!({ "$ref": format!("#/$defs/{name}") }));
        } else if self.open.contains(&address(target)) {
            return None;
        }
        self.open.push(address(target));
        let copy = self.schema(target, false);
        self.open.pop();
        copy
    }

    /// Takes out a pattern that is not linear, and gives the schemas that stand for it.
    fn linearise(&mut self, schema: &mut Map<String, Value>) -> Option<Vec<Value>> {
        let mut keys = schema
            .get("patternProperties")
            .and_then(Value::as_object)
            .into_iter()
            .flat_map(Map::keys);
        if !keys
            .all(|pattern| patterns::for_schema(pattern).is_ok_and(|portable| portable == *pattern))
        {
            return None;
        }
        let Some(pattern) = schema.get("pattern").and_then(Value::as_str).map(str::to_owned) else {
            return Some(Vec::new());
        };
        let error = match patterns::for_schema(&pattern) {
            Ok(portable) => {
                self.has_respelled_pattern |= portable != pattern;
                schema["pattern"] = portable.into();
                return Some(Vec::new());
            }
            Err(error) => error,
        };
        schema.shift_remove("pattern");
        Some(patterns::without_lookaheads(&pattern).unwrap_or_else(|| {
            self.lost_patterns.push((pattern, error));
            Vec::new()
        }))
    }
}

/// Respells the keywords of older drafts.
fn modernise(schema: &mut Map<String, Value>) {
    if schema.get("items").is_some_and(Value::is_array) {
        for (old, new) in [("items", "prefixItems"), ("additionalItems", "items")] {
            schema.shift_remove(old).map(|value| schema.insert(new.to_owned(), value));
        }
    }
    for (flag, bound) in [("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")] {
        if let Some(is_exclusive) = schema.get(flag).and_then(Value::as_bool) {
            schema.shift_remove(flag);
            is_exclusive
                .then(|| schema.shift_remove(bound))
                .flatten()
                .map(|limit| schema.insert(flag.to_owned(), limit));
        }
    }
    if let Some(Value::Object(dependencies)) = schema.shift_remove("dependencies") {
        for (name, dependency) in dependencies {
            let keyword =
                if dependency.is_array() { "dependentRequired" } else { "dependentSchemas" };
            schema.entry(keyword).or_insert(json!({}))[&name] = dependency;
        }
    }
}
