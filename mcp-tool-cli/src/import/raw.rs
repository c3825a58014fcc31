//! What the attributes cannot express, kept as a hand-written schema.

use proc_macro2::TokenStream;
use quote::quote;
use serde_json::{Map, Value, json};

use super::literal;
use super::model::{Ruled, Type};
use super::types::{Attempt, Importer, Inexpressible, Site};
use crate::schema::{Address, Document, HEADER, Holds, Node, address};

impl Importer {
    /// Fails with `reason` where the schema cannot stand without its references.
    pub fn hand_written_field(
        &mut self,
        node: &Node,
        site: &Site,
        reason: Inexpressible,
    ) -> Attempt<Ruled> {
        let mut inliner = Inliner { document: node.document, open: Vec::new(), budget: 10_000 };
        let Some(parts) = node
            .outermost()
            .into_iter()
            .map(|part| inliner.schema(part))
            .collect::<Option<Vec<_>>>()
        else {
            return Err(reason);
        };
        let mut schema = match <[_; 1]>::try_from(parts) {
            Ok([Value::Bool(false)]) => json!({ "not": {} }),
            Ok([only]) => only,
            Err(several) => json!({ "allOf": several }),
        };
        // It goes in the doc comment.
        schema.as_object_mut().map(|members| members.shift_remove("description"));
        Ok(Ruled { ty: Type::Any, rules: vec![self.hand_written(&schema, site, &reason)] })
    }

    /// The `schema = ".."` argument. The user hears of each one.
    pub fn hand_written(
        &mut self,
        schema: &Value,
        site: &Site,
        Inexpressible(reason): &Inexpressible,
    ) -> TokenStream {
        self.notes
            .add(format!("{} keeps a hand-written schema, because of {reason}", site.path), "");
        self.notes.add("hand-written schemas need the `raw-schema` feature of mcp-tool", "");
        let text = literal::text(&crate::text::visible(&schema.to_string()));
        quote!(schema = #text)
    }
}

/// Copies a subschema so that it stands alone, as JSON Schema 2020-12.
struct Inliner<'a> {
    document: &'a Document<'a>,
    open: Vec<Address>,
    /// How many more subschemas may be copied.
    budget: usize,
}

impl Inliner<'_> {
    fn schema(&mut self, schema: &Value) -> Option<Value> {
        self.budget = self.budget.checked_sub(1)?;
        let Some(members) = schema.as_object() else {
            return Some(schema.clone());
        };
        if self.open.contains(&address(schema))
            || ["$dynamicRef", "$recursiveRef"].iter().any(|it| members.contains_key(*it))
        {
            return None;
        }
        self.open.push(address(schema));
        let target = if members.contains_key("$ref") {
            Some(self.schema(self.document.target(schema)?)?)
        } else {
            None
        };
        let mut copy = Map::new();
        for (keyword, value) in
            members.iter().filter(|_| target.is_none() || self.document.reads_beside_references())
        {
            if !matches!(
                &**keyword,
                "$ref"
                    | "$id"
                    | "id"
                    | "$anchor"
                    | "$dynamicAnchor"
                    | "$schema"
                    | "$defs"
                    | "definitions"
                    | HEADER
            ) {
                copy.insert(keyword.clone(), self.value(keyword, value)?);
            }
        }
        self.open.pop();
        modernise(&mut copy);
        Some(match target {
            Some(target) if copy.is_empty() => target,
            Some(target) => {
                copy.entry("allOf").or_insert(json!([])).as_array_mut()?.push(target);
                copy.into()
            }
            None => copy.into(),
        })
    }

    fn value(&mut self, keyword: &str, value: &Value) -> Option<Value> {
        match (Holds::of(keyword), value) {
            (Holds::Data, _) => Some(value.clone()),
            (Holds::NamedSchemas, Value::Object(named)) => {
                named.iter().map(|(name, it)| Some((name.clone(), self.schema(it)?))).collect()
            }
            (_, Value::Array(listed)) => listed.iter().map(|it| self.schema(it)).collect(),
            _ => self.schema(value),
        }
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
