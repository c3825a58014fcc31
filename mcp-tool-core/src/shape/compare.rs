//! Whether two shapes publish the same schema, titles and descriptions aside.

use super::{Bound, Kind, Literal, Object, Rest, Rules, Shape};
use crate::text::same;

/// Whether two slices are equal, by a test that a `const fn` could not take as a closure.
macro_rules! pairwise {
    ($a:ident in $left:expr, $b:ident in $right:expr => $same:expr) => {{
        let (mut left, mut right): (&[_], &[_]) = ($left, $right);
        loop {
            match (left, right) {
                ([$a, left_rest @ ..], [$b, right_rest @ ..]) if $same => {
                    (left, right) = (left_rest, right_rest)
                }
                _ => break left.is_empty() && right.is_empty(),
            }
        }
    }};
}

/// It follows no link, so it may run while a recursive shape is being built.
pub(crate) const fn same_schema(a: &Shape, b: &Shape) -> bool {
    let same_kind = match (&a.kind, &b.kind) {
        (Kind::Choice(a), Kind::Choice(b)) => pairwise!(a in a, b in b => same(a.name, b.name)),
        (Kind::Array(a), Kind::Array(b)) => same_schema(a, b),
        (Kind::Tuple(a), Kind::Tuple(b)) => same_schemas(a, b),
        (Kind::Union(a), Kind::Union(b)) => same_schemas(a.branches, b.branches),
        (Kind::Object(a), Kind::Object(b)) => same_object(a, b),
        (Kind::Link(a), Kind::Link(b)) => same(a.id, b.id),
        (Kind::Raw(a), Kind::Raw(b)) => same(a.members, b.members),
        // What a wide type can hold is not published.
        (Kind::Integer { .. }, Kind::Integer { .. })
        | (Kind::Number { .. }, Kind::Number { .. })
        | (Kind::Null, Kind::Null)
        | (Kind::Boolean, Kind::Boolean)
        | (Kind::String, Kind::String)
        | (Kind::Any, Kind::Any)
        | (Kind::Unknown, Kind::Unknown) => true,
        _ => false,
    };
    let (x, y) = (&a.notes, &b.notes);
    same_kind
        && a.nullable == b.nullable
        && same_rules(&a.rules, &b.rules)
        && x.deprecated == y.deprecated
        && same_literals(x.examples, y.examples)
        && pairwise!(x in x.default.as_slice(), y in y.default.as_slice() => same_literal(x, y))
        && pairwise!(x in x.header.as_slice(), y in y.header.as_slice() => same(x, y))
}

pub(crate) const fn same_schemas(a: &[Shape], b: &[Shape]) -> bool {
    pairwise!(a in a, b in b => same_schema(a, b))
}

const fn same_object(a: &Object, b: &Object) -> bool {
    let same_rest = match (a.rest, b.rest) {
        (Rest::Closed, Rest::Closed) | (Rest::Open, Rest::Open) => true,
        (Rest::Map { key, value }, Rest::Map { key: other_key, value: other_value }) => {
            same_schema(key, other_key) && same_schema(value, other_value)
        }
        _ => false,
    };
    same_rest
        && pairwise!(a in a.fields, b in b.fields => {
            same(a.spelling, b.spelling)
                && a.is_required() == b.is_required()
                && a.is_hidden == b.is_hidden
                && a.is_optional_part() == b.is_optional_part()
                && same_schema(&a.shape, &b.shape)
        })
}

const fn same_rules(a: &Rules, b: &Rules) -> bool {
    // Every rule is named, so that a new one does not compile until it has its place here.
    let Rules { lower, upper, multiple_of, nonzero, pattern, format, values, unique } = a;
    same_bound(*lower, b.lower)
        && same_bound(*upper, b.upper)
        && *nonzero == b.nonzero
        && *unique == b.unique
        && same_literals(values, b.values)
        && pairwise!(a in multiple_of.as_slice(), b in b.multiple_of.as_slice() => a.compare(**b).is_eq())
        && pairwise!(a in pattern.as_slice(), b in b.pattern.as_slice() => same(a.source, b.source))
        && pairwise!(a in format.as_slice(), b in b.format.as_slice() => same(a.name, b.name))
}

const fn same_bound(a: Option<Bound>, b: Option<Bound>) -> bool {
    match (a, b) {
        (Some(a), Some(b)) => a.exclusive == b.exclusive && a.value.compare(b.value).is_eq(),
        (a, b) => a.is_none() && b.is_none(),
    }
}

const fn same_literals(a: &[Literal], b: &[Literal]) -> bool {
    pairwise!(a in a, b in b => same_literal(a, b))
}

pub(crate) const fn same_literal(a: &Literal, b: &Literal) -> bool {
    match (*a, *b) {
        (Literal::Null, Literal::Null) => true,
        (Literal::Bool(a), Literal::Bool(b)) => a == b,
        (Literal::Number(a), Literal::Number(b)) => a.compare(b).is_eq(),
        (Literal::String(a), Literal::String(b)) => same(a, b),
        (Literal::Array(a), Literal::Array(b)) => same_literals(a, b),
        (Literal::Object(a), Literal::Object(b)) => {
            pairwise!(a in a, b in b => same(a.0, b.0) && same_literal(&a.1, &b.1))
        }
        _ => false,
    }
}
