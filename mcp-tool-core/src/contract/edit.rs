//! What a contract can say about one value, and whether the value's type allows that.

use serde_json::Value;

use super::arena::Arena;
use crate::decode::{Decoders, check_result};
use crate::number::Num;
use crate::report::{InvalidOutput, quote};
use crate::shape::{Field, Kind, Literal, Object, Rest, Shape, Text, ValueIndex, Window};

/// Why an edit is refused.
pub(super) type Reason = String;

#[derive(Clone, Debug)]
pub(super) enum Edit {
    Describe(String),
    Values(Vec<String>),
    Min(Num),
    Max(Num),
    Default(Value),
}

impl Edit {
    /// Applies the edit to a value that need not be a field.
    pub(super) fn apply(&self, mut shape: Shape, arena: &mut Arena) -> Result<Shape, Reason> {
        match self {
            Self::Describe(text) => {
                shape.notes.description = Some(Text::Unescaped(arena.keep(text.clone())));
                Ok(shape)
            }
            Self::Values(values) => with_values(shape, values, arena),
            Self::Min(bound) => match shape.rules.lower {
                Some(old) if old.is_above(*bound) => Err(widens("min", *bound, old.value)),
                _ => bounded(shape, "min", |it| it.min(*bound)),
            },
            Self::Max(bound) => match shape.rules.upper {
                Some(old) if old.is_below(*bound) => Err(widens("max", *bound, old.value)),
                _ => bounded(shape, "max", |it| it.max(*bound)),
            },
            Self::Default(_) => Err("only a named argument can have a default".to_owned()),
        }
    }
}

pub(super) fn with_default(
    mut field: Field,
    default: &Value,
    arena: &mut Arena,
) -> Result<Field, Reason> {
    if field.is_required() {
        return Err(
            "it is required, so a default would widen the schema; make it an `Option`".into()
        );
    }
    if let Some(problem) = problem_with(default, field.shape, arena) {
        return Err(format!("the default does not fit: {problem}"));
    }
    let default = arena.literal(default);
    field.default_to(arena.keep(default));
    Ok(field)
}

fn with_values(mut shape: Shape, values: &[String], arena: &mut Arena) -> Result<Shape, Reason> {
    match shape.kind {
        Kind::String | Kind::Choice(_) if values.is_empty() => {
            return Err("`values` is empty, so no value could pass; leave the tool out".into());
        }
        Kind::String | Kind::Choice(_) => {}
        Kind::Array(_) | Kind::Object(Object { rest: Rest::Map { .. }, .. }) => {
            let misfit = misfit("values", "strings and unit enums", &shape);
            return Err(misfit + "; to narrow what it holds, end the path in `[]`");
        }
        _ => return Err(misfit("values", "strings and unit enums", &shape)),
    }
    let (old, mut index, mut listed) = (arena.keep(shape), ValueIndex::default(), Vec::new());
    for value in arena.keep(values.to_vec()) {
        if let Some(problem) = first_problem(&value.as_str().into(), old) {
            return Err(format!(
                "the type does not allow the value {}: it {problem}",
                quote(value)
            ));
        }
        listed.extend(index.insert(value).then_some(Literal::String(value)));
    }
    shape.rules.values = arena.keep(listed);
    shape.value_index = Some(arena.keep(index));
    shape.window = Window::of(&shape.kind, &shape.rules);
    Ok(shape)
}

/// Sets a bound just as its attribute does.
fn bounded(shape: Shape, rule: &str, set: impl Fn(Shape) -> Shape) -> Result<Shape, Reason> {
    if !shape.is_numeric()
        && !matches!(
            shape.kind,
            Kind::String | Kind::Array(_) | Kind::Object(Object { rest: Rest::Map { .. }, .. })
        )
    {
        return Err(misfit(rule, "numbers, strings, arrays and maps", &shape));
    }
    // The default and the examples are seen to afterwards, as for every edit.
    let bounded = set(Shape { notes: Shape::NULL.notes, ..shape }).settled();
    bounded.fault.map_or(Ok(Shape { notes: shape.notes, ..bounded }), |fault| Err(fault.to_text()))
}

fn widens(rule: &str, new: Num, old: Num) -> Reason {
    let (new, old) = (new.to_text(), old.to_text());
    format!(
        "a `{rule}` of {new} would widen the schema, whose bound is {old}; it can only be narrowed"
    )
}

fn misfit(rule: &str, wants: &str, shape: &Shape) -> Reason {
    format!("`{rule}` applies to {wants}, but this type is {}", shape.noun())
}

/// The first reason why `value` does not fit.
pub(super) fn problem_with(value: &Value, shape: Shape, arena: &mut Arena) -> Option<String> {
    first_problem(value, arena.keep(shape))
}

fn first_problem(value: &Value, shape: &'static Shape) -> Option<String> {
    let problems = check_result(value, shape, Decoders::Both).err()?;
    Some(InvalidOutput::new("", problems).problems()[0].to_string())
}
