//! The shapes of types, built from the shapes of their parts.

use crate::format::Format;
use crate::limits;
use crate::number::Num;
use crate::shape::{
    Bound, Choice, Construction, Fault, Field, Kind, Link, Object, Outermost, Raw, Rest, Selector,
    Shape, Union,
};
use crate::verify::fault_between_variants;

#[allow(missing_docs)]
impl Shape {
    /// An integer type. Only narrow ranges are published: a wide one is noise to a model.
    pub(crate) const fn integer(min: i128, max: u128) -> Self {
        let min = if min < i64::MIN as i128 { i64::MIN } else { min as i64 };
        let max = if max > u64::MAX as u128 { u64::MAX } else { max as u64 };
        let mut shape = Self::of(Kind::Integer { min, max });
        if min >= i16::MIN as i64 {
            shape.raise(Bound::inclusive(min as i128));
        }
        if max <= u16::MAX as u64 {
            shape.cap(Bound::inclusive(max as i128));
        }
        shape.settled()
    }

    pub(crate) const fn nonzero(mut self) -> Self {
        if self.rules.within_bounds(Num::Int(-1)) {
            self.rules_mut().nonzero = true;
        } else {
            self.raise(Bound::inclusive(1));
        }
        self.settled()
    }

    pub(crate) const fn formatted(format: &'static Format) -> Self {
        Self::STRING.format(format)
    }

    pub(crate) const fn exactly(mut self, length: usize) -> Self {
        if length > 0 {
            self.raise(Bound::inclusive(length as i128));
        }
        self.cap(Bound::inclusive(length as i128));
        self.settled()
    }

    pub const fn option(mut self) -> Self {
        self.nullable = true;
        self.tells_null_from_absent = self.options > 0;
        self.options += 1;
        self.outermost = Outermost::Option;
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
        let mut shape = Self::of(Kind::Object(Object::new(&[], Rest::Map { key, value })));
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
        let object = Object::new(fields, if open { Rest::Open } else { Rest::Closed });
        let mut shape = Self::of(Kind::Object(object));
        each!(field in fields => {
            shape.stand_above(&field.shape, 1);
            if shape.any_header.is_none() {
                shape.any_header = field.shape.any_header;
            }
        });
        shape.height += object.flattens as u8;
        if fields.len() > limits::FIELDS {
            shape.flag(Some(Fault::new(Fault::TOO_MANY_FIELDS, [])));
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

    /// Marks a type that takes its shape from another, and has a `Default` of its own.
    pub const fn wrapped(mut self) -> Self {
        self.outermost = Outermost::Wrapper;
        self
    }

    /// Marks a value whose type may refuse what its schema accepts.
    pub(crate) const fn fallible(mut self) -> Self {
        self.may_take(Construction::Fallible);
        self
    }

    /// Marks a value that the author's code checks or builds.
    pub const fn custom(mut self) -> Self {
        self.may_take(Construction::Custom);
        self
    }

    /// Marks a value that a `deserialize_with` function reads as it was sent.
    pub const fn tolerant(mut self) -> Self {
        if let (Some(header), None) = (self.any_header, self.notes.header) {
            self.flag(Some(Fault::new(Fault::HEADER_TOLERANT, [header])));
        }
        self.is_tolerant = true;
        self.custom()
    }

    /// Gives the type's way of telling whether its `Deserialize` is hand-written, if it has one.
    pub const fn with_deserialize(
        mut self,
        may_exist: bool,
        is_hand_written: fn() -> bool,
    ) -> Self {
        match self.has_own_deserialize {
            _ if !may_exist => {}
            // A shape has room for one, and the type that this one wraps has taken it.
            Some(_) => self.may_take(Construction::Fallible),
            None => self.has_own_deserialize = Some(is_hand_written),
        }
        self
    }

    pub(super) const fn may_take(&mut self, construction: Construction) {
        if construction as u8 > self.construction as u8 {
            self.construction = construction;
        }
    }

    /// Takes on the faults of a part that no `properties` path can reach.
    const fn contain(&mut self, part: &Self, container: &'static str, levels: u8) {
        self.stand_above(part, levels);
        self.flag(part.fault_within(container));
    }

    /// `levels` is what rendering this shape adds to the compiler's const stack.
    const fn stand_above(&mut self, part: &Self, levels: u8) {
        if !matches!(part.construction, Construction::Certain) {
            self.may_take(part.construction);
        }
        // A part that is too deep has been reported.
        if part.height < limits::TYPE_NESTING && part.height + levels > self.height {
            self.height = part.height + levels;
        }
    }
}
