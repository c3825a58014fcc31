//! One schema as tables: one for each object in it.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::phrase::{Phrase, Span, bracketed, constraints, joined, json_code, text};
use super::table::{Row, Section, Table};
use crate::schema::{Address, HEADER, Identity, JsonType, Node};
use crate::text::clip;

/// A definition with more values than this is written once, and not at each use.
const MOST_REPEATED_VALUES: usize = 12;

impl Section {
    pub fn new(root: &Node) -> Self {
        let mut builder = Builder::default();
        let row = builder.row(Vec::new(), root, "");
        let mut next = 0;
        while let Some((node, path)) = builder.objects.get(next).cloned() {
            if builder.tables[next].values.is_none() {
                builder.tables[next].rows = builder.rows(&node, &path);
            }
            next += 1;
        }
        let is_table = row.kind == [Span::Table(0)];
        let is_empty = row.kind == [text("empty object")]
            || row.kind == [text("object")] && root.get("properties").is_some();
        if is_table {
            builder.tables[0].name.clear();
        }
        let needs_row =
            !(is_table || is_empty) || !row.facts.is_empty() || !row.description.is_empty();
        let kind = if is_table { vec![text("object")] } else { row.kind.clone() };
        Self { root: needs_row.then_some(Row { kind, ..row }), tables: builder.tables }
    }
}

/// Gives each object one table, however often and however recursively it is used.
#[derive(Default)]
struct Builder<'a> {
    tables: Vec<Table>,
    /// For each table, its object and the path by which it was first met.
    objects: Vec<(Node<'a>, String)>,
    table_of: HashMap<Identity, usize>,
    /// The table of values for each definition that has been met, if it has one.
    list_of: HashMap<Address, Option<usize>>,
    names: HashSet<String>,
    /// The arrays and maps being described, which can also be recursive.
    open: Vec<Identity>,
}

impl<'a> Builder<'a> {
    fn rows(&mut self, object: &Node<'a>, path: &str) -> Vec<Row> {
        let below = |name: &str| {
            if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") }
        };
        let required = object.required();
        let mut rows = Vec::new();
        for name in object.property_names().union(&required) {
            let row = self.row(
                vec![Span::Code((*name).to_owned())],
                &object.property(name),
                &below(name),
            );
            rows.push(Row { required: required.contains(name), ..row });
        }
        rows.sort_by_key(|row| !row.required);
        for (pattern, schema) in
            object.all("patternProperties").filter_map(Value::as_object).flatten()
        {
            let name = vec![text("keys matching "), Span::Code(pattern.clone())];
            rows.push(self.row(name, &object.child([schema]), &below("*")));
        }
        let others = object.other_properties();
        if !others.is_anything() && !others.is_nothing() {
            rows.push(self.row(vec![text("other keys")], &others, &below("*")));
        }
        rows
    }

    fn row(&mut self, name: Phrase, node: &Node<'a>, path: &str) -> Row {
        let mut facts = Vec::new();
        if node.is("deprecated") {
            facts.push(vec![text("deprecated")]);
        }
        facts.extend(node.get("default").map(|value| vec![text("default "), json_code(value)]));
        let kind = self.kind(node, path, &mut facts, "");
        facts.extend(
            node.text(HEADER)
                .map(|name| vec![text("header "), Span::Code(format!("Mcp-Param-{name}"))]),
        );
        if let Some(examples) =
            node.get("examples").and_then(Value::as_array).filter(|it| !it.is_empty())
        {
            let examples = joined(examples.iter().map(|value| vec![json_code(value)]), ", ");
            facts.push([vec![text("for example ")], examples].concat());
        }
        let facts = facts.into_iter().collect::<indexmap::IndexSet<_>>().into_iter().collect();
        let description = match self.list(node) {
            Some(_) => node.parts()[0]["description"].as_str().unwrap_or_default().to_owned(),
            None => description(node),
        };
        Row { name, kind, required: false, description, facts }
    }

    /// The table for the long list of values that `node` refers to, if it does.
    fn list(&mut self, node: &Node<'a>) -> Option<Phrase> {
        let reference = node.bare_reference()?;
        if !self.list_of.contains_key(&reference.target) {
            let table =
                self.new_list(node.document.at(reference.target).map(|it| node.child([it]))?);
            self.list_of.insert(reference.target, table);
        }
        let null = reference.is_nullable.then(|| [text(" or "), text("null")]);
        Some(
            [Span::Table(self.list_of[&reference.target]?)]
                .into_iter()
                .chain(null.into_iter().flatten())
                .collect(),
        )
    }

    fn new_list(&mut self, definition: Node<'a>) -> Option<usize> {
        let lists =
            definition.alternatives()?.iter().map(Node::literals).collect::<Option<Vec<_>>>()?;
        let values = Some(lists.concat()).filter(|values| values.len() > MOST_REPEATED_VALUES)?;
        let kind = joined(values.into_iter().map(|value| vec![json_code(value)]), ", ");
        let row = Row { kind, description: description(&definition), ..Row::default() };
        let name = definition.document.key(definition.parts()[0]).unwrap_or("values");
        let index = self.push(clip(name, 200), &definition, String::new());
        self.tables[index].values = Some(row);
        Some(index)
    }

    /// The type in words. Its bounds go to `facts`, each after `scope`.
    fn kind(
        &mut self,
        node: &Node<'a>,
        path: &str,
        facts: &mut Vec<Phrase>,
        scope: &str,
    ) -> Phrase {
        if let Some(list) = self.list(node) {
            return list;
        }
        let Some(alternatives) = node.alternatives() else {
            return vec![text("one of very many forms")];
        };
        let objects =
            alternatives.iter().filter(|it| it.likely_kind() == Some(JsonType::Object)).count();
        let mut kinds = indexmap::IndexSet::new();
        for alternative in &alternatives {
            let own = constraints(alternative).into_iter();
            facts.extend(own.map(|fact| {
                if scope.is_empty() { fact } else { [vec![text(scope)], fact].concat() }
            }));
            let kind = self.plain_kind(alternative, path, objects > 1, facts);
            let is_open_ended =
                matches!(kind.first(), Some(Span::Text(start)) if start.ends_with(" of "));
            kinds.insert(if is_open_ended && alternatives.len() > 1 {
                bracketed(kind)
            } else {
                kind
            });
        }
        if kinds.is_empty() { vec![text("not allowed")] } else { joined(kinds, " or ") }
    }

    fn plain_kind(
        &mut self,
        node: &Node<'a>,
        path: &str,
        is_variant: bool,
        facts: &mut Vec<Phrase>,
    ) -> Phrase {
        if let Some(values) = node.literals() {
            return joined(values.into_iter().map(|value| vec![json_code(value)]), " or ");
        }
        let has_table = !node.property_names().is_empty()
            || !node.required().is_empty()
            || node.get("patternProperties").is_some();
        match node.likely_kind() {
            Some(JsonType::Object) if has_table => {
                vec![Span::Table(self.table(node, path, is_variant))]
            }
            Some(JsonType::Object | JsonType::Array) if self.open.contains(&node.identity()) => {
                vec![text("the same, recursively")]
            }
            Some(kind @ (JsonType::Object | JsonType::Array)) => {
                self.open.push(node.identity());
                let phrase = self.collection(node, kind, path, facts);
                self.open.pop();
                phrase
            }
            Some(kind) => vec![text(kind.to_string())],
            None => vec![node.unfollowed().map_or(text("any"), |uri| Span::Code(uri.to_owned()))],
        }
    }

    fn collection(
        &mut self,
        node: &Node<'a>,
        kind: JsonType,
        path: &str,
        facts: &mut Vec<Phrase>,
    ) -> Phrase {
        let mut inner = |node: &Node<'a>, path: String, scope: &str| {
            let phrase = self.kind(node, &path, facts, scope);
            if phrase.contains(&text(" or ")) { bracketed(phrase) } else { phrase }
        };
        let (items, values) = (node.other_items(), node.other_properties());
        match kind {
            JsonType::Object if values.is_nothing() => vec![text("empty object")],
            JsonType::Object if values.is_anything() => vec![text("object")],
            JsonType::Object => {
                [vec![text("map of ")], inner(&values, format!("{path}.*"), "each value: ")]
                    .concat()
            }
            _ if node.tuple_length() > 0 => {
                let leading = (0..node.tuple_length()).map(|at| {
                    inner(&node.item(at), format!("{path}[{at}]"), &format!("item {at}: "))
                });
                let mut all: Vec<_> = leading.collect();
                if !items.is_nothing()
                    && node.count(kind).max.is_none_or(|max| max > all.len() as u64)
                {
                    all.push(
                        [inner(&items, format!("{path}[]"), "each other item: "), vec![text("…")]]
                            .concat(),
                    );
                }
                [vec![text("[")], joined(all, ", "), vec![text("]")]].concat()
            }
            _ if items.is_anything() => vec![text("array")],
            _ => [vec![text("array of ")], inner(&items, format!("{path}[]"), "each item: ")]
                .concat(),
        }
    }

    fn table(&mut self, object: &Node<'a>, path: &str, is_variant: bool) -> usize {
        if let Some(index) = self.table_of.get(&object.identity()) {
            return *index;
        }
        let path = clip(object.definition().unwrap_or(path), 200);
        let base = match &*path {
            "" => "root",
            "[]" => "item",
            path => path,
        };
        let name = match (object.tags().first(), object.required().first()) {
            _ if !is_variant || object.is_own_definition() => base.to_owned(),
            (Some((key, value)), _) => format!("{base} with {key} = {value}"),
            (None, Some(key)) => format!("{base} with {key}"),
            (None, None) => base.to_owned(),
        };
        self.table_of.insert(object.identity(), self.tables.len());
        self.push(name, object, path)
    }

    fn push(&mut self, mut name: String, node: &Node<'a>, path: String) -> usize {
        if !self.names.insert(name.clone()) {
            name = format!("{name} ({})", self.tables.len());
        }
        self.objects.push((node.clone(), path));
        self.tables.push(Table { name, ..Table::default() });
        self.tables.len() - 1
    }
}

/// The node's own description, then those of its branches and items.
fn description(node: &Node) -> String {
    let mut paragraphs = indexmap::IndexSet::new();
    paragraphs.extend(node.text("description").map(str::to_owned));
    for alternative in node.alternatives().unwrap_or_default() {
        let from_branch = alternative.parts().iter().skip(node.parts().len());
        let own = from_branch.filter_map(|part| part["description"].as_str()).next();
        paragraphs.extend(own.map(|text| match alternative.literals().as_deref() {
            Some([only]) => format!("{}: {text}", crate::markdown::code(&only.to_string())),
            _ => text.to_owned(),
        }));
        paragraphs.extend(alternative.other_items().text("description").map(str::to_owned));
    }
    paragraphs.into_iter().collect::<Vec<_>>().join("\n\n")
}
