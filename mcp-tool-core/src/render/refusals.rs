//! What a target cannot express, and its limits on size. Each is a compile error.

use super::schema::Renderer;
use super::target::Target;
use crate::shape::{Fault, Field, JsonType, Literal};
use crate::text::code_points;

/// The first `%` of each takes the target's name.
type Message = &'static &'static str;

pub(super) const MAP: Message = &"% cannot express a map, since it needs every key listed; \
    use a `Vec` of structs that each hold a key and a value";
pub(super) const TUPLE: Message = &"% cannot express a tuple whose items differ; \
    use a struct with named fields";
pub(super) const RECURSION: Message = &"% cannot express a recursive type; \
    use a flat `Vec` whose items name their parents, or a type for each level";
pub(super) const ANY: Message = &"% cannot express a value of any type; \
    give it a type, or take JSON text in a `String`";
pub(super) const RAW: Message = &"a hand-written schema cannot be spelled for %; \
    describe the value with a type, or with `#[mcp(as = Type)]`";
const EXACT: Message = &"% sends null for a key that is left out, which `exact` refuses; \
    remove `exact` from the outermost type";
const NULL_OR_ABSENT: Message = &"% sends null for a key that is left out, so this could never be \
    `None`; use a plain `Option`, and a `bool` beside it for what null was to mean";
pub(super) const ALIAS: Message = &"% sends null for the keys of other variants, and one of those is \
    an alias of this field; remove the alias, or rename that key";
const KEY: Message = &"% does not allow the top-level key \"%\"; \
    use `#[serde(rename = \"..\")]` to make it %";
const EMPTY_TAG: Message = &"% does not allow an empty tag; rename the variant";
const TOO_MANY: Message = &"% allows at most %, and this goes past that; %";

/// A target's limit on the size of a schema.
struct Limit {
    most: usize,
    in_words: &'static str,
    way_out: &'static str,
}

macro_rules! limits {
    ($($name:ident: $most:literal $what:literal, $way_out:literal;)+) => {$(
        const $name: Limit = Limit { most: $most, in_words: concat!($most, " ", $what), way_out: $way_out };
    )+};
}

limits! {
    PROPERTIES: 5000 "properties in a schema", "split the type";
    LEVELS: 10 "levels of objects", "nest fewer, or merge a level with `#[serde(flatten)]`";
    VALUES: 1000 "enum values in a schema", "use a `String`, and check it with `validate`";
    CHARACTERS: 120000 "characters of keys and enum values", "shorten them, or split the type";
    LONG_ENUM: 15000 "characters in an enum of over 250 values", "use a `String`, and check it with `validate`";
    OPTIONAL: 24 "optional keys in a request", "require some of them, or split the type";
    UNIONS: 16 "keys with a union type in a request", "give some of them one type, or split the type";
}

/// How much of each limit a schema has taken so far.
pub(super) struct Tally {
    /// The properties that lie around the value that is being written.
    levels: usize,
    properties: usize,
    optional: usize,
    unions: usize,
    values: usize,
    characters: usize,
    /// The values and the characters of the enum that is being written.
    this_enum: (usize, usize),
}

impl Tally {
    pub(super) const EMPTY: Self = Self {
        levels: 0,
        properties: 0,
        optional: 0,
        unions: 0,
        values: 0,
        characters: 0,
        this_enum: (0, 0),
    };
}

/// None of these does anything unless the schema is for a target.
impl Renderer<'_, '_> {
    pub(super) const fn refuse(&mut self, message: Message) {
        self.refuse_with(message, "", "");
    }

    /// Keeps the first fault, and blames the field that is being written.
    const fn refuse_with(&mut self, message: Message, second: &'static str, third: &'static str) {
        if let (Some(target), None) = (self.target, self.out.fault) {
            let fault = Fault::new(message, [target.name(), second, third]);
            self.out.fault = Some(Fault { origin: self.field, ..fault });
        }
    }

    const fn hold_to(&mut self, limit: Limit, amount: usize) {
        if amount > limit.most {
            self.refuse_with(TOO_MANY, limit.in_words, limit.way_out);
        }
    }

    /// Starts a property. Gives the field around it, for [`leave`](Self::leave).
    pub(super) const fn enter(
        &mut self,
        field: &'static Field,
        is_required: bool,
    ) -> Option<&'static Field> {
        let outer = self.field.replace(field);
        self.tally.levels += 1;
        if let (Some(target), None) = (self.target, outer)
            && let Some(rule) = target.refuses_argument(field.name)
        {
            self.refuse_with(KEY, field.name, rule);
        }
        match self.target {
            Some(Target::OpenAi) => {
                self.tally.properties += 1;
                self.hold_to(PROPERTIES, self.tally.properties);
                self.hold_to(LEVELS, self.tally.levels);
                self.count_characters(field.name);
            }
            Some(Target::Anthropic) if !is_required => {
                self.tally.optional += 1;
                self.hold_to(OPTIONAL, self.tally.optional);
            }
            _ => {}
        }
        outer
    }

    pub(super) const fn leave(&mut self, outer: Option<&'static Field>) {
        self.field = outer;
        self.tally.levels -= 1;
    }

    /// Checks that null can stand for `field` when it is left out.
    pub(super) const fn check_null_as_absent(&mut self, field: &'static Field, is_shared: bool) {
        let outer = self.field.replace(field);
        if field.shape.tells_null_from_absent && !field.is_required() {
            self.refuse(NULL_OR_ABSENT);
        } else if self.is_exact && (is_shared || !field.shape.admits(JsonType::Null)) {
            self.refuse(EXACT);
        }
        self.field = outer;
    }

    pub(super) const fn count_union(&mut self) {
        if let Some(Target::Anthropic) = self.target {
            self.tally.unions += 1;
            self.hold_to(UNIONS, self.tally.unions);
        }
    }

    pub(super) const fn count_characters(&mut self, name: &str) {
        if let Some(Target::OpenAi) = self.target {
            self.tally.characters += code_points(name);
            self.hold_to(CHARACTERS, self.tally.characters);
        }
    }

    /// Counts one value of an `enum`.
    pub(super) const fn count_value(&mut self, value: &Literal, is_first: bool) {
        match self.target {
            Some(Target::OpenAi) => {}
            // Any other enum has been put into words.
            Some(target) if !target.takes_value(value) => return self.refuse(EMPTY_TAG),
            _ => return,
        }
        let before = self.tally.characters;
        if let Literal::String(text) = value {
            self.count_characters(text);
        }
        let (values, characters) = if is_first { (0, 0) } else { self.tally.this_enum };
        self.tally.this_enum = (values + 1, characters + self.tally.characters - before);
        self.tally.values += 1;
        self.hold_to(VALUES, self.tally.values);
        if let (251.., characters) = self.tally.this_enum {
            self.hold_to(LONG_ENUM, characters);
        }
    }
}
