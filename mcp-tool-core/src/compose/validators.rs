//! Rules that were written for a validator crate. They never fail the build: the validator has its
//! own idea of which types they fit, and goes on enforcing those that a schema cannot hold.

use crate::format::Format;
use crate::number::Num;
use crate::shape::{Kind, Pattern, Shape};

/// One rule from `#[validate(..)]` or `#[garde(..)]`.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum ValidatorRule {
    Min(Num),
    Max(Num),
    MinLength(Num),
    MaxLength(Num),
    Pattern(&'static Pattern),
    Format(&'static Format),
    NeverNull,
    /// The array's items, with their own rules added.
    Each(&'static Shape),
}

impl Shape {
    /// Adds `rule`, unless it does not fit the type or conflicts with what the shape says already.
    pub const fn with_validator_rule(self, rule: ValidatorRule) -> Self {
        let has_length = matches!(self.kind, Kind::String | Kind::Array(_));
        let mut ruled = match rule {
            ValidatorRule::Min(value) if self.is_numeric() => self.min(value),
            ValidatorRule::Max(value) if self.is_numeric() => self.max(value),
            ValidatorRule::MinLength(value) if has_length => self.min(value),
            ValidatorRule::MaxLength(value) if has_length => self.max(value),
            ValidatorRule::Pattern(it) if self.rules.pattern.is_none() => self.pattern(it),
            ValidatorRule::Format(it) if self.rules.format.is_none() => self.format(it),
            ValidatorRule::NeverNull => self.never_null(),
            ValidatorRule::Each(item) if matches!(self.kind, Kind::Array(_)) => self.each(item),
            _ => return self,
        };
        ruled = ruled.settled();
        ruled.notes.has_validator_rules = true;
        if ruled.fault.is_none() { ruled } else { self }
    }
}
