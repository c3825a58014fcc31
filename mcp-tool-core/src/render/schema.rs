//! A shape as JSON Schema, in the spelling that the most hosts accept or in one target's.

use super::definitions::{Definition, flattened_link};
use super::form::has_labels;
use super::refusals::{self, Tally};
use super::target::Target;
use crate::limits;
use crate::shape::{Bound, Choice, Field, Kind, Literal, Rules, Shape, Text, same_schema};
use crate::writer::Writer;

const ANY_BRANCHES: &str = concat!(
    r#"{"type":"string"},{"type":"number"},{"type":"boolean"},"#,
    r#"{"type":"object","properties":{}},{"type":"array","items":{}},{"type":"null"}"#
);

const NULLABLE: &str = r#","nullable":true"#;

/// Writes one schema, and remembers the recursive types that it refers to.
pub(super) struct Renderer<'w, 'a> {
    pub(super) out: &'w mut Writer<'a>,
    /// Made only when it is needed, since that takes the compiler longer than a small schema does.
    pub(super) definitions: Option<[Option<Definition>; limits::RECURSIVE_TYPES]>,
    /// Set while an object that flattens a recursive type is being written out.
    pub(super) unrolling: bool,
    /// Whose spelling to write. The fields below are kept up only for a target.
    pub(super) target: Option<Target>,
    /// Whether the type forgives nothing, not even null for a key that is left out.
    pub(super) is_exact: bool,
    /// The innermost field that is being written, which is `None` only at the root.
    pub(super) field: Option<&'static Field>,
    pub(super) tally: Tally,
}

/// Where a schema stands.
#[derive(Clone, Copy)]
pub(super) enum Root {
    Input,
    /// An input that is not a tool, and so keeps its title and description.
    Object,
    Output,
}

impl<'w, 'a> Renderer<'w, 'a> {
    pub(super) const fn new(out: &'w mut Writer<'a>) -> Self {
        Self {
            out,
            definitions: None,
            unrolling: false,
            target: None,
            is_exact: false,
            field: None,
            tally: Tally::EMPTY,
        }
    }

    pub(super) const fn root(&mut self, shape: &Shape, root: Root, dialect: bool) {
        let mut shape = if shape.nullable { *shape } else { *shape.resolved() };
        self.out.put(b'{');
        if dialect && !matches!(shape.kind, Kind::Raw(raw) if raw.names_dialect) {
            self.out.push(r#""$schema":"https://json-schema.org/draft/2020-12/schema","#);
        }
        if let Root::Input = root {
            // These are the tool's own.
            (shape.notes.title, shape.notes.description) = (None, None);
        }
        match (root, shape.kind) {
            (Root::Input | Root::Object, Kind::Union(_)) => {
                self.out.push(r#""type":"object""#);
                if let Some(target) = self.target {
                    self.notes(&target.kept(&shape), &shape);
                }
                self.merged_properties(&shape);
            }
            (Root::Output, Kind::Union(_)) if shape.is_object() => {
                self.out.push(r#""type":"object","#);
                self.members(&shape);
            }
            _ => self.members(&shape),
        }
        self.write_definitions();
        self.out.put(b'}');
    }

    pub(super) const fn schema(&mut self, shape: &Shape) {
        self.out.put(b'{');
        self.members(shape);
        self.out.put(b'}');
    }

    pub(super) const fn members(&mut self, whole: &Shape) {
        if self.out.len > limits::DEFINITION_BYTES {
            return;
        }
        let mut kept;
        let (mut shape, mut by_keyword) = (whole, false);
        if let Some(target) = self.target {
            kept = target.kept(whole);
            by_keyword = kept.nullable && target.has_nullable();
            kept.nullable &= !by_keyword;
            shape = &kept;
        }
        let is_union = match shape.kind {
            Kind::Union(_) | Kind::Any => true,
            Kind::Null => false,
            // Draft-07 readers ignore whatever stands beside a `$ref`.
            _ => shape.nullable || (self.refers(shape) && whole.has_notes()),
        };
        if !is_union {
            self.head(shape);
            if by_keyword {
                self.out.push(NULLABLE);
            }
            self.notes(shape, whole);
            return self.keywords(shape);
        }
        if shape.is_field {
            self.count_union();
        }
        // Not a function of its own: the compiler's const stack has room for three to a level.
        self.out.push(r#""anyOf":["#);
        match shape.kind {
            Kind::Any if self.target.is_some() => self.refuse(refusals::ANY),
            Kind::Any => self.out.push(ANY_BRANCHES),
            Kind::Union(union) => self.list(union.branches),
            _ => {
                self.out.put(b'{');
                self.head(shape);
                self.keywords(shape);
                self.out.put(b'}');
            }
        }
        if shape.nullable && !matches!(shape.kind, Kind::Any) {
            self.out.push(r#",{"type":"null"}"#);
        }
        self.out.put(b']');
        if by_keyword {
            self.out.push(NULLABLE);
        }
        self.notes(shape, whole);
    }

    const fn list(&mut self, shapes: &[Shape]) {
        let mut started = false;
        each!(shape in shapes => {
            self.out.separate(&mut started, "");
            self.out.put(b'{');
            self.members(shape);
            self.out.put(b'}');
        });
    }

    /// The first member, which every other can follow with a comma.
    pub(super) const fn head(&mut self, shape: &Shape) {
        self.out.push(match shape.kind {
            Kind::Boolean => r#""type":"boolean""#,
            Kind::Integer { .. } => r#""type":"integer""#,
            Kind::Number { .. } => r#""type":"number""#,
            Kind::String | Kind::Choice(_) => r#""type":"string""#,
            Kind::Array(_) | Kind::Tuple(_) => r#""type":"array""#,
            Kind::Object(_) if !self.refers(shape) => r#""type":"object""#,
            Kind::Raw(_) if self.target.is_some() => return self.refuse(refusals::RAW),
            Kind::Raw(raw) => raw.members,
            Kind::Link(_) | Kind::Object(_) => return self.reference(shape),
            Kind::Null | Kind::Union(_) | Kind::Any | Kind::Unknown => r#""type":"null""#,
        });
    }

    /// `kept` is what the spelling has keywords for, out of `whole`.
    const fn notes(&mut self, kept: &Shape, whole: &Shape) {
        let notes = &kept.notes;
        self.out.text_member(r#","title":""#, notes.title);
        self.description(whole);
        if let Some(value) = notes.default {
            self.out.push(r#","default":"#);
            self.out.literal(value);
        }
        self.out.literals(r#","examples":["#, notes.examples);
        if notes.deprecated {
            self.out.push(r#","deprecated":true"#);
        }
        if let Some(header) = notes.header {
            self.out.push(r#","x-mcp-header":"#);
            self.out.string(header);
        }
    }

    const fn description(&mut self, shape: &Shape) {
        let mut started = false;
        if let Some(text) = shape.notes.description {
            self.description_line(&mut started);
            self.out.text(text);
        }
        if let (Kind::Choice(choices), false) = (shape.kind, self.is_form()) {
            each!(choice in choices => {
                if let Some(doc) = choice.doc && shape.rules.lists_string(choice.name) {
                    self.description_line(&mut started);
                    self.legend(choice, Some(doc));
                }
            });
        }
        if let Some(target) = self.target {
            self.moved(target, shape, &mut started);
        }
        if started {
            self.out.put(b'"');
        }
    }

    pub(super) const fn description_line(&mut self, started: &mut bool) {
        self.out.push(if *started { "\\n" } else { r#","description":""# });
        *started = true;
    }

    pub(super) const fn legend(&mut self, choice: &Choice, doc: Option<Text>) {
        self.out.push("- ");
        self.out.escape(choice.name);
        self.out.put(b':');
        if let Some(doc) = doc {
            self.out.put(b' ');
            self.out.text(doc);
        }
    }

    pub(super) const fn keywords(&mut self, shape: &Shape) {
        let (min, max) = match shape.kind {
            Kind::Integer { .. } | Kind::Number { .. } => (r#","minimum":"#, r#","maximum":"#),
            Kind::String => (r#","minLength":"#, r#","maxLength":"#),
            Kind::Choice(choices) if self.is_form() && has_labels(choices) => {
                return self.labelled(r#","oneOf":["#, choices);
            }
            // A contract has left out some of the variants.
            Kind::Choice(_) if shape.value_index.is_some() => {
                return self.out.literals(r#","enum":["#, shape.rules.values);
            }
            Kind::Choice(choices) => {
                let mut started = false;
                each!(choice in choices => {
                    if self.target.is_some() {
                        self.count_value(&Literal::String(choice.name), !started);
                    }
                    self.out.separate(&mut started, r#","enum":["#);
                    self.out.string(choice.name);
                });
                return self.out.put(b']');
            }
            Kind::Array(item) => {
                self.out.push(r#","items":{"#);
                if self.is_form() {
                    self.options(item)
                } else {
                    self.members(item)
                }
                self.out.put(b'}');
                (r#","minItems":"#, r#","maxItems":"#)
            }
            Kind::Tuple(items) => {
                self.tuple_items(items);
                (r#","minItems":"#, r#","maxItems":"#)
            }
            Kind::Object(object) => {
                if self.refers(shape) {
                    return;
                } else if object.flattens {
                    let outer = self.unrolling;
                    self.unrolling |= flattened_link(object).is_some();
                    self.merged_properties(shape);
                    self.unrolling = outer;
                } else {
                    self.properties(object);
                }
                (r#","minProperties":"#, r#","maxProperties":"#)
            }
            _ => return,
        };
        // Every rule is named, so that a new one does not compile until it is published.
        let Rules { lower, upper, multiple_of, nonzero, pattern, format, values, unique } =
            shape.rules;
        if let Some(bound) = lower {
            self.bound(bound, min, r#","exclusiveMinimum":"#);
        }
        if let Some(bound) = upper {
            self.bound(bound, max, r#","exclusiveMaximum":"#);
        }
        if let Some(divisor) = multiple_of {
            self.out.push(r#","multipleOf":"#);
            self.out.number(*divisor);
        }
        if nonzero {
            self.out.push(r#","not":{"type":"integer","enum":[0]}"#);
        }
        if let Some(pattern) = pattern {
            self.out.push(r#","pattern":"#);
            self.out.string(pattern.source);
        }
        if let Some(format) = format {
            self.out.push_all(&[r#","format":""#, format.name, "\""]);
        }
        if let [first, others @ ..] = values {
            self.out.literals(r#","enum":["#, values);
            self.count_value(first, true);
            each!(value in others => { self.count_value(value, false) });
        }
        if unique && !self.is_form() {
            self.out.push(r#","uniqueItems":true"#);
        }
    }

    const fn bound(&mut self, bound: Bound, inclusive: &str, exclusive: &str) {
        self.out.push(if bound.exclusive { exclusive } else { inclusive });
        self.out.number(bound.value);
    }

    /// Always writes `items`: some hosts need it, and draft-07 readers apply it to every position.
    const fn tuple_items(&mut self, items: &[Shape]) {
        let [first, others @ ..] = items else {
            return self.out.push(r#","items":{"type":"null"}"#);
        };
        if !any!(item in others => !same_schema(item, first) || item.has_notes())
            && !first.has_notes()
        {
            self.out.push(r#","items":"#);
            return self.schema(first);
        }
        self.refuse(refusals::TUPLE);
        self.out.push(r#","prefixItems":["#);
        self.list(items);
        self.out.push(r#"],"items":{"anyOf":["#);
        let (mut started, mut index) = (false, 0);
        each!(item in items => {
            if !any!(earlier in items.split_at(index).0 => same_schema(earlier, item)) {
                self.out.separate(&mut started, "");
                self.schema(&item.undescribed());
            }
            index += 1;
        });
        self.out.push("]}");
    }

    const fn is_form(&self) -> bool {
        matches!(self.target, Some(Target::Form))
    }
}

impl Shape {
    const fn has_notes(&self) -> bool {
        let notes = &self.notes;
        notes.title.is_some()
            || notes.description.is_some()
            || notes.default.is_some()
            || !notes.examples.is_empty()
            || notes.deprecated
    }

    pub(super) const fn undescribed(mut self) -> Self {
        self.notes.description = None;
        self
    }
}
