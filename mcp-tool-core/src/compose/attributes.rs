//! One method for each attribute of a field.

use crate::format::Format;
use crate::number::Num;
use crate::protocol::MAX_SAFE_INTEGER;
use crate::shape::{
    Bound, Fault, Kind, Literal, Object, Pattern, Rest, Rules, Shape, Text, TypeDescription,
    Window, holds_float,
};
use crate::text::same;

#[allow(missing_docs)]
impl Shape {
    pub const fn min(mut self, value: Num) -> Self {
        if let Some(value) = self.bound_value("min", value) {
            self.raise(Bound { value, exclusive: false });
        }
        self
    }

    pub const fn max(mut self, value: Num) -> Self {
        if let Some(value) = self.bound_value("max", value) {
            self.cap(Bound { value, exclusive: false });
        }
        self
    }

    pub const fn exclusive_min(mut self, value: Num) -> Self {
        if self.needs(self.is_numeric(), "exclusive_min", "numbers")
            && let Some(value) = self.bound_value("exclusive_min", value)
        {
            self.raise(Bound { value, exclusive: true });
        }
        self
    }

    pub const fn exclusive_max(mut self, value: Num) -> Self {
        if self.needs(self.is_numeric(), "exclusive_max", "numbers")
            && let Some(value) = self.bound_value("exclusive_max", value)
        {
            self.cap(Bound { value, exclusive: true });
        }
        self
    }

    pub const fn multiple_of(mut self, divisor: &'static Num) -> Self {
        if !(divisor.to_f64() > 0.0 && divisor.to_f64().is_finite()) {
            self.flag(Some(Fault::new(Fault::BAD_DIVISOR, [])));
        } else if self.needs(self.is_numeric(), "multiple_of", "numbers") {
            self.only_once(self.rules.multiple_of.is_some(), "multiple_of");
            self.rules_mut().multiple_of = Some(divisor);
        }
        self
    }

    pub const fn pattern(mut self, pattern: &'static Pattern) -> Self {
        if self.needs(matches!(self.kind, Kind::String), "pattern", "strings") {
            self.only_once(
                self.rules.pattern.is_some() && !self.notes.has_validator_rules,
                "pattern",
            );
            self.rules_mut().pattern = Some(pattern);
        }
        self
    }

    pub const fn format(mut self, format: &'static Format) -> Self {
        if self.needs(matches!(self.kind, Kind::String), "format", "strings") {
            let differs = matches!(self.rules.format, Some(old) if !same(old.name, format.name));
            self.only_once(differs && !self.notes.has_validator_rules, "format");
            self.rules_mut().format = Some(format);
        }
        self
    }

    pub const fn values(mut self, values: &'static [Literal]) -> Self {
        let fits = matches!(self.kind, Kind::String | Kind::Integer { .. });
        if self.needs(fits, "values", "plain strings and integers") {
            self.only_once(!self.rules.values.is_empty(), "values");
            self.rules_mut().values = values;
        }
        self
    }

    pub const fn unique(mut self) -> Self {
        let fits = matches!(self.kind, Kind::Array(_) | Kind::Tuple(_));
        self.rules_mut().unique = self.needs(fits, "unique", "arrays");
        self
    }

    /// An array's items or a map's values, for `each(..)` to start from.
    pub const fn item(self) -> Self {
        match self.kind {
            Kind::Array(item)
            | Kind::Object(Object { rest: Rest::Map { value: item, .. }, .. }) => *item,
            _ => Self::UNKNOWN,
        }
    }

    pub const fn each(mut self, item: &'static Self) -> Self {
        match &mut self.kind {
            Kind::Array(old) | Kind::Object(Object { rest: Rest::Map { value: old, .. }, .. }) => {
                *old = item;
                self.flag(item.unreported());
            }
            _ => _ = self.needs(false, "each", "arrays and maps"),
        }
        self
    }

    pub const fn keys(mut self, key: &'static Self) -> Self {
        match &mut self.kind {
            Kind::Object(Object { rest: Rest::Map { key: old, .. }, .. }) => {
                *old = key;
                self.flag(key.unreported());
                self.flag(key.fault_as_key());
            }
            _ => _ = self.needs(false, "keys", "maps"),
        }
        self
    }

    pub const fn nullable(mut self) -> Self {
        if self.needs(self.options > 0, "nullable", "an `Option`") {
            self.options += 1;
        }
        self
    }

    pub const fn required(mut self) -> Self {
        self.needs(self.options > 0, "required", "an `Option`");
        self
    }

    pub const fn header(mut self, name: &'static str) -> Self {
        self.only_once(self.notes.header.is_some(), "header");
        self.notes.header = Some(name);
        self.any_header = Some(name);
        self.flag(self.fault_as_header(name));
        if let Kind::Integer { min, max } = self.kind {
            if min < -MAX_SAFE_INTEGER && self.rules.lower.is_none() {
                self.raise(Bound::inclusive(-MAX_SAFE_INTEGER as i128));
            }
            if max > MAX_SAFE_INTEGER as u64 && self.rules.upper.is_none() {
                self.cap(Bound::inclusive(MAX_SAFE_INTEGER as i128));
            }
        }
        self
    }

    pub const fn default(mut self, value: &'static Literal) -> Self {
        self.only_once(self.is_annotated_by_hand(), "default");
        self.notes.default = Some(value);
        self
    }

    pub const fn examples(mut self, values: &'static [Literal]) -> Self {
        self.only_once(self.is_annotated_by_hand(), "example");
        self.notes.examples = values;
        self
    }

    pub const fn deprecated(mut self) -> Self {
        self.notes.deprecated = !self.is_annotated_by_hand();
        self
    }

    pub const fn title(mut self, title: Text) -> Self {
        self.notes.title = Some(title);
        self
    }

    pub const fn describe(mut self, description: Text) -> Self {
        self.notes.description = Some(description);
        self
    }

    pub const fn describe_type(mut self, description: &'static TypeDescription) -> Self {
        self.notes.type_description = Some(description);
        self
    }

    /// For the description of a type that wraps this one to start from.
    pub const fn type_description(self) -> Option<&'static TypeDescription> {
        self.notes.type_description
    }

    pub const fn sensitive(mut self, sensitive: bool) -> Self {
        self.notes.sensitive = Some(sensitive);
        self
    }

    /// Follows the last rule: checks the rules against each other, and works out their window.
    pub const fn settled(mut self) -> Self {
        if self.fault.is_none() {
            self.fault = self.contradiction();
        }
        self.window = Window::of(&self.kind, &self.rules);
        self
    }

    /// The one way to change a rule. It shuts the window, so that a stale one lets nothing through.
    pub(super) const fn rules_mut(&mut self) -> &mut Rules {
        self.window = Window::EMPTY;
        &mut self.rules
    }

    pub(super) const fn raise(&mut self, bound: Bound) {
        if !matches!(self.rules.lower, Some(old) if old.is_above(bound.value)) {
            self.rules_mut().lower = Some(bound);
        }
    }

    pub(super) const fn cap(&mut self, bound: Bound) {
        if !matches!(self.rules.upper, Some(old) if old.is_below(bound.value)) {
            self.rules_mut().upper = Some(bound);
        }
    }

    /// `value` as a bound on this shape, if the shape takes bounds and the type holds the value.
    const fn bound_value(&mut self, attribute: &'static str, value: Num) -> Option<Num> {
        let (min, max, fault) = match self.kind {
            Kind::Number { single } if holds_float(single, value) => return Some(value),
            Kind::Number { .. } => (1, 0, Fault::BOUND_NOT_HELD),
            Kind::Integer { min, max } => (min, max, Fault::BOUND_NOT_HELD),
            Kind::String | Kind::Array(_) | Kind::Object(Object { rest: Rest::Map { .. }, .. }) => {
                (0, u64::MAX, Fault::BAD_LENGTH)
            }
            _ => {
                self.needs(false, attribute, "numbers, strings, arrays and maps");
                return None;
            }
        };
        match value.to_integer() {
            Some(int) if min as i128 <= int && int <= max as i128 => return Some(Num::Int(int)),
            _ => self.flag(Some(Fault::new(fault, [attribute]))),
        }
        None
    }

    pub(super) const fn needs(
        &mut self,
        fits: bool,
        attribute: &'static str,
        wants: &'static str,
    ) -> bool {
        if !fits && matches!(self.kind, Kind::Link(_)) {
            self.flag(Some(Fault::new(Fault::RULE_ON_LINK, [attribute])));
        } else if !fits {
            self.flag(Some(Fault::new(Fault::MISFIT, [attribute, wants, self.noun()])));
        }
        fits
    }

    /// Guards a rule that cannot be combined with another of its kind.
    const fn only_once(&mut self, already_set: bool, attribute: &'static str) {
        if already_set {
            self.flag(Some(Fault::new(Fault::SET_TWICE, [attribute])));
        }
    }

    const fn is_annotated_by_hand(&self) -> bool {
        matches!(self.kind, Kind::Raw(raw) if raw.annotated)
    }
}
