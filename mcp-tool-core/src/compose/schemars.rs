//! What schemars' attributes say beyond ours.

use crate::shape::{Fault, Kind, Shape};
use crate::text::same;

impl Shape {
    /// The bounds that follow are those of a number.
    pub const fn range(mut self) -> Self {
        self.needs(self.is_numeric(), "range", "numbers");
        self
    }

    /// The bounds that follow are lengths.
    pub const fn length(mut self) -> Self {
        self.needs(!self.is_numeric(), "length", "strings, arrays and maps");
        self
    }

    /// Schemars' `required`, which takes null from an `Option`.
    pub const fn never_null(mut self) -> Self {
        self.nullable = self.options > 1;
        self
    }

    /// `extend("type" = ..)`, which must be true already.
    pub const fn typed(mut self, name: &'static str) -> Self {
        if !self.has_type(name) {
            self.flag(Some(Fault::new(Fault::OTHER_TYPE, [name, self.noun()])));
        }
        self
    }

    const fn has_type(&self, name: &str) -> bool {
        match self.kind {
            Kind::Null => same(name, "null"),
            Kind::Boolean => same(name, "boolean"),
            Kind::Integer { .. } => same(name, "integer") || same(name, "number"),
            Kind::Number { .. } => same(name, "number"),
            Kind::String | Kind::Choice(_) => same(name, "string"),
            Kind::Array(_) | Kind::Tuple(_) => same(name, "array"),
            Kind::Object(_) => same(name, "object"),
            Kind::Union(union) => !any!(branch in union.branches => !branch.has_type(name)),
            Kind::Raw(raw) => same(name, raw.json_type),
            // The target of a link is not known yet.
            Kind::Any | Kind::Link(_) | Kind::Unknown => false,
        }
    }
}
