//! The shapes of types, built from the shapes of their parts.

use super::rules::Window;
use super::{
    Bound, Choice, Field, Kind, Link, Notes, Object, Raw, Rest, Rules, Selector, Shape, Union,
};
use crate::format::Format;
use crate::limits;
use crate::number::Num;
use crate::verify::{Fault, fault_between_variants, says};

#[allow(missing_docs)]
impl Shape {
    pub const NULL: Self = Self::of(Kind::Null);
    pub const UNKNOWN: Self = Self::of(Kind::Unknown);
    pub(crate) const BOOLEAN: Self = Self::of(Kind::Boolean);
    pub(crate) const STRING: Self = Self::of(Kind::String);
    pub const ANY: Self = Self::of(Kind::Any);

    pub(crate) const fn of(kind: Kind) -> Self {
        Self {
            kind,
            rules: Rules::NONE,
            notes: Notes {
                title: None,
                description: None,
                default: None,
                examples: &[],
                deprecated: false,
                header: None,
                sensitive: None,
            },
            nullable: false,
            options: 0,
            wrapped: false,
            height: 0,
            any_header: None,
            fault: None,
        }
    }

    /// An integer type. Only narrow ranges are published: a wide one is noise to a model.
    pub(crate) const fn integer(min: i128, max: u128) -> Self {
        let min = if min < i64::MIN as i128 { i64::MIN } else { min as i64 };
        let max = if max > u64::MAX as u128 { u64::MAX } else { max as u64 };
        let mut shape = Self::of(Kind::Integer { min, max });
        let last = if max > i64::MAX as u64 { i64::MAX } else { max as i64 };
        shape.rules.safe = Window { first: min, last };
        if min >= i16::MIN as i64 {
            shape.raise(Bound::inclusive(min as i128));
        }
        if max <= u16::MAX as u64 {
            shape.rules.upper = Some(Bound::inclusive(max as i128));
        }
        shape
    }

    pub(crate) const fn nonzero(mut self) -> Self {
        self.rules.nonzero = self.rules.within_bounds(Num::Int(-1));
        if self.rules.nonzero {
            self.rules.safe.first = 1;
        } else {
            self.raise(Bound::inclusive(1));
        }
        self
    }

    pub(crate) const fn formatted(format: &'static Format) -> Self {
        Self::STRING.format(format)
    }

    pub(crate) const fn exactly(mut self, length: usize) -> Self {
        if length > 0 {
            self.raise(Bound::inclusive(length as i128));
        }
        self.cap(Bound::inclusive(length as i128));
        self
    }

    pub const fn option(mut self) -> Self {
        self.nullable = true;
        self.options += 1;
        self
    }

    pub const fn choice(choices: &'static [Choice]) -> Self {
        Self::of(Kind::Choice(choices))
    }

    pub(crate) const fn array(item: &'static Self) -> Self {
        let mut shape = Self::of(Kind::Array(item));
        shape.contain(item, "an array", 1);
        shape
    }

    pub(crate) const fn map(key: &'static Self, value: &'static Self) -> Self {
        let rest = Rest::Map { key, value };
        let mut shape = Self::of(Kind::Object(Object::without_fields(rest)));
        shape.contain(key, "a map", 2);
        shape.contain(value, "a map", 2);
        shape.flag(key.fault_as_key());
        shape
    }

    pub const fn tuple(items: &'static [Self]) -> Self {
        let mut shape = Self::of(Kind::Tuple(items)).exactly(items.len());
        each!(item in items => { shape.stand_above(item, 2) });
        shape
    }

    pub const fn object(fields: &'static [Field], open: bool) -> Self {
        let rest = if open { Rest::Open } else { Rest::Closed };
        let mut object = Object { fields, ..Object::without_fields(rest) };
        let (mut shape, mut index) = (Self::NULL, 0);
        each!(field in fields => {
            object.flattens |= field.flatten;
            object.hints.add(field.name, index);
            index += 1;
            shape.stand_above(&field.shape, 1);
            if shape.any_header.is_none() {
                shape.any_header = field.shape.any_header;
            }
        });
        shape.kind = Kind::Object(object);
        shape.height += object.flattens as u8;
        if fields.len() > limits::FIELDS {
            shape.flag(says(Fault::TOO_MANY_FIELDS, []));
        }
        shape
    }

    pub const fn union(selector: Selector, branches: &'static [Self]) -> Self {
        let mut shape = Self::of(Kind::Union(Union { selector, branches }));
        each!(branch in branches => {
            shape.stand_above(branch, 1);
            // In any other union a header is the branch's own fault.
            if let (Selector::Tag, None) = (selector, shape.any_header) {
                shape.any_header = branch.any_header;
            }
        });
        if shape.any_header.is_some() {
            shape.fault = fault_between_variants(branches);
        }
        shape
    }

    pub const fn link(name: &'static str, id: &'static str, target: &'static Self) -> Self {
        Self::of(Kind::Link(Link::new(name, id, target)))
    }

    pub const fn raw(raw: &'static Raw) -> Self {
        let mut shape = Self::of(Kind::Raw(raw));
        if let [(_, header), ..] = raw.headers {
            shape.any_header = Some(header);
        }
        shape
    }

    /// Marks a type of the author's that takes its shape from another.
    pub const fn wrapped(mut self) -> Self {
        self.wrapped = true;
        self
    }

    /// Takes on the faults of a part that no `properties` path can reach.
    const fn contain(&mut self, part: &Self, container: &'static str, levels: u8) {
        self.stand_above(part, levels);
        self.flag(part.fault_within(container));
    }

    /// `levels` is what rendering this shape adds to the compiler's const stack.
    const fn stand_above(&mut self, part: &Self, levels: u8) {
        // A part that is too deep has been reported.
        if part.height < limits::TYPE_NESTING && part.height + levels > self.height {
            self.height = part.height + levels;
        }
    }
}
