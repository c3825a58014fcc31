//! Applies an edit at a path. The shapes on the way are copied, and all others are shared.

use super::arena::Arena;
use super::edit::{Edit, Reason, problem_with, with_default};
use super::path::{self, Step};
use crate::shape::{
    Construction, Field, Kind, Literal, Notes, Object, Presence, Rest, Shape, Union,
};

/// `None` where the path leads nowhere.
type Narrowed<T> = Result<Option<T>, Reason>;

pub(super) fn narrow(
    root: &Shape,
    path: &str,
    edit: &Edit,
    arena: &mut Arena,
) -> Result<Shape, Reason> {
    let steps = path::parse(path).ok_or("this is not a path; write it like `filters[].year`")?;
    Narrower { edit, arena }.value(root, &steps)?.ok_or_else(|| match path::nearest(path, root) {
        Some(nearest) => format!("there is no such argument; did you mean `{nearest}`?"),
        None => "there is no such argument".to_owned(),
    })
}

struct Narrower<'a> {
    edit: &'a Edit,
    arena: &'a mut Arena,
}

impl Narrower<'_> {
    fn value(&mut self, shape: &Shape, steps: &[Step]) -> Narrowed<Shape> {
        let old = unrolled(shape);
        let new = match (old.kind, steps) {
            (Kind::Raw(_), _) => return Err("a hand-written schema cannot be changed".into()),
            (_, []) => Some(self.edit.apply(old, self.arena)?),
            (_, [step, rest @ ..]) => self.inside(&old, step, rest, steps)?,
        };
        new.map(|new| self.with_fitting_notes(old, new)).transpose()
    }

    /// Takes `step`, which is followed by `rest`. Together they are `steps`.
    fn inside(
        &mut self,
        shape: &Shape,
        step: &Step,
        rest: &[Step],
        steps: &[Step],
    ) -> Narrowed<Shape> {
        let kind = match (shape.kind, step) {
            (Kind::Array(item), Step::Each) => {
                self.value(item, rest)?.map(|item| Kind::Array(self.arena.keep(item)))
            }
            (Kind::Object(Object { rest: Rest::Map { key, value }, .. }), Step::Each) => {
                let value = self.value(value, rest)?.map(|value| self.arena.keep(value));
                value.map(|value| Kind::Object(Object::new(&[], Rest::Map { key, value })))
            }
            (Kind::Tuple(items), Step::Index(wanted)) => {
                self.some_of(items, |this, index, item| {
                    if index == *wanted { this.value(item, rest) } else { Ok(None) }
                })?
                .map(Kind::Tuple)
            }
            (Kind::Object(object), _) => self
                .some_of(object.fields, |this, _, field| match step {
                    _ if field.is_flattened() => this.field(field, steps),
                    Step::Key(key) if key == field.name => this.field(field, rest),
                    _ => Ok(None),
                })?
                .map(|fields| Kind::Object(Object::new(fields, object.rest))),
            (Kind::Union(union), Step::Key(key))
                if shape.is_tagged()
                    && union.branches[0].first_field().is_some_and(|it| it.name == key) =>
            {
                return Err("the tag of an enum cannot be changed".into());
            }
            // Each variant that has the key gets the rule.
            (Kind::Union(union), _) => self
                .some_of(union.branches, |this, _, branch| this.value(branch, steps))?
                .map(|branches| Kind::Union(Union { branches, ..union })),
            _ => None,
        };
        Ok(kind.map(|kind| with_kind(*shape, kind)))
    }

    fn field(&mut self, field: &Field, steps: &[Step]) -> Narrowed<Field> {
        if let (Edit::Default(default), []) = (self.edit, steps) {
            return with_default(*field, default, self.arena).map(Some);
        }
        let Some(shape) = self.value(&field.shape, steps)? else { return Ok(None) };
        let narrowed = Field { shape, ..*field };
        let (Presence::Skippable, Some(make_default)) = (field.presence, field.make_default) else {
            return Ok(Some(narrowed));
        };
        if let Some(default) = make_default().filter(|default| !default.is_null()) {
            self.check_default(&default, field.shape, shape)?;
        }
        // The function may give another value next time, so each call checks it too.
        Ok(Some(narrowed.serde_default()))
    }

    /// A copy of `parts`, if `narrow` changes any.
    fn some_of<T: Copy + Send + Sync + 'static>(
        &mut self,
        parts: &[T],
        narrow: impl Fn(&mut Self, usize, &T) -> Narrowed<T>,
    ) -> Narrowed<&'static [T]> {
        let mut copy = None;
        for (index, part) in parts.iter().enumerate() {
            if let Some(part) = narrow(self, index, part)? {
                copy.get_or_insert_with(|| parts.to_vec())[index] = part;
            }
        }
        Ok(copy.map(|copy| &self.arena.keep(copy)[..]))
    }

    /// Refuses a default that no longer fits, and leaves out each such example.
    fn with_fitting_notes(&mut self, old: Shape, mut new: Shape) -> Result<Shape, Reason> {
        if let Some(default) = new.notes.default {
            self.check_default(&default.to_json(), old, new)?;
        }
        let fits = |it: &&Literal| problem_with(&it.to_json(), new, self.arena).is_none();
        let examples: Vec<_> = new.notes.examples.iter().filter(fits).copied().collect();
        new.notes.examples = self.arena.keep(examples);
        Ok(new)
    }

    fn check_default(
        &mut self,
        default: &serde_json::Value,
        old: Shape,
        new: Shape,
    ) -> Result<(), Reason> {
        match (problem_with(default, old, self.arena), problem_with(default, new, self.arena)) {
            (None, Some(problem)) => {
                Err(format!("a default no longer fits: {problem}; give another with `default`"))
            }
            _ => Ok(()),
        }
    }
}

/// `shape` with new parts. If one of them can now refuse a call late, so can the whole.
fn with_kind(shape: Shape, kind: Kind) -> Shape {
    let is_fallible = |part: &Shape| part.construction != Construction::Certain;
    let has_fallible_part = match kind {
        Kind::Array(part) | Kind::Object(Object { rest: Rest::Map { value: part, .. }, .. }) => {
            is_fallible(part)
        }
        Kind::Object(object) => object.fields.iter().any(|field| is_fallible(&field.shape)),
        Kind::Tuple(parts) | Kind::Union(Union { branches: parts, .. }) => {
            parts.iter().any(is_fallible)
        }
        _ => false,
    };
    let shape = Shape { kind, ..shape };
    if has_fallible_part { shape.fallible() } else { shape }
}

/// A recursive type written out for one level, so that an edit changes that level alone.
fn unrolled(shape: &Shape) -> Shape {
    let Kind::Link(link) = shape.kind else { return *shape };
    let (outer, inner) = (shape.notes, unrolled(link.target()));
    let notes = Notes {
        title: outer.title.or(inner.notes.title),
        description: outer.description.or(inner.notes.description),
        examples: if outer.examples.is_empty() { inner.notes.examples } else { outer.examples },
        deprecated: outer.deprecated || inner.notes.deprecated,
        sensitive: outer.sensitive.or(inner.notes.sensitive),
        ..outer
    };
    let unrolled = Shape {
        notes,
        nullable: shape.nullable || inner.nullable,
        is_field: shape.is_field,
        is_tolerant: shape.is_tolerant,
        options: shape.options,
        outermost: shape.outermost,
        ..inner
    };
    match shape.construction {
        Construction::Certain => unrolled,
        Construction::Fallible => unrolled.fallible(),
        Construction::Custom => unrolled.custom(),
    }
}
