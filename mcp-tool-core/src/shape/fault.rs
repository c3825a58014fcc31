//! A broken contract, and what its compile error says.

use super::Field;

/// Each `%` takes the next of a fault's words.
type Message = &'static str;

/// A broken contract. It rides up the shapes until a type that is not generic reports it.
///
/// Every shape in the program has room for one, so it is kept small.
#[derive(Clone, Copy)]
pub(crate) struct Fault {
    pub(crate) message: &'static Message,
    pub(crate) words: [&'static str; 3],
    /// The field of a generic type that it came from.
    pub(crate) origin: Option<&'static Field>,
    /// How many types have claimed it. Only the first reports it.
    pub(crate) claims: u8,
    /// The variant to point at, where it is the fault of an enum as a whole.
    pub(crate) variant: Option<u16>,
}

impl Fault {
    pub(crate) const fn new<const N: usize>(
        message: &'static Message,
        given: [&'static str; N],
    ) -> Self {
        let mut words = [""; 3];
        words.split_at_mut(N).0.copy_from_slice(&given);
        Self { message, words, origin: None, claims: 0, variant: None }
    }

    /// The message, for a fault that is found at run time.
    pub(crate) fn to_text(self) -> String {
        let words = self.words.into_iter().chain([""]);
        self.message.split('%').zip(words).flat_map(<[&str; 2]>::from).collect()
    }

    pub(crate) const fn of_variant(self, index: usize) -> Self {
        Self { variant: Some(index as u16), ..self }
    }
}

macro_rules! messages {
    ($($name:ident: $text:literal)+) => {
        impl Fault { $(pub(crate) const $name: &'static Message = &$text;)+ }
    };
}

messages! {
    MISFIT: "`%` applies to %, but this type is %; remove the attribute or change the type"
    SET_TWICE: "`%` is already set by this type; keep only one of the two"
    BOUND_NOT_HELD: "the type cannot hold the value of `%`; change the bound or the type"
    BAD_LENGTH: "`%` is a length here; make it a whole number, 0 or more"
    BAD_DIVISOR: "`multiple_of` must be above zero"
    EMPTY_RANGE: "the lower bound is above the upper bound, so no value fits; \
        check the bounds here and on the type"
    BAD_LITERAL: "% %; change the value or the rule"
    BAD_ZERO: "`#[serde(default)]` gives %, which breaks this field's rules; \
        use `#[mcp(default = ..)]` with a valid value, or an `Option`"
    BAD_KEY: "a map's keys must be strings, unit enums or integers, but these are each %; \
        change the key type"
    RULED_INTEGER_KEY: "a schema cannot publish rules for integer keys; \
        use string keys with a `pattern`"
    NESTED_REF: "a hand-written schema with `$ref`, `$id` or `$schema` works only as a whole \
        input or output; write the parts out in place"
    OTHER_TYPE: "`extend` gives the type \"%\", but this type is %; \
        remove the attribute, or use a Rust type that has that form"
    HIDDEN_REQUIRED: "no client would know to send an argument that is not published; \
        make it an `Option`, or give it a default"
    TOO_DEEP: "types nest 32 levels deep here (a map, a tuple or `flatten` counts twice); \
        nest fewer, or mark one with `#[mcp(recursive)]` to move it into `$defs`"
    TOO_MANY_FIELDS: "a struct can have at most 1024 fields; group some into nested structs"

    HEADER_NAME: "\"%\" is not a valid header name, so clients would drop this tool; \
        use only letters, digits and hyphens, and at least one"
    HEADER_TYPE: "header \"%\" needs a string, an integer, a boolean or a unit enum, but this type \
        is %, so clients would drop this tool; change the type or remove the header"
    HEADER_NULLABLE: "header \"%\" must not be nullable or inside a nullable value, or clients \
        would drop this tool; use a plain `Option`"
    HEADER_UNREACHABLE: "header \"%\" is inside %, so clients would drop this tool; \
        move it to a field that is reached through structs alone"
    HEADER_ALIAS: "a serde `alias` would let the handler see a value that is not in header \"%\"; \
        remove the alias or the header"
    HEADER_HIDDEN: "header \"%\" would not be published, so nothing would check it; \
        publish the field or remove the header"
    HEADER_TOLERANT: "`deserialize_with` could let the handler see a value that is not in header \
        \"%\"; remove the function, or move the header out of this value"
    HEADER_RANGE: "header \"%\" can carry integers only within ±(2^53 − 1); \
        narrow the bounds or use a string"
    HEADER_SECRET: "this is sensitive, by mark or by name, and header \"%\" would show it to \
        proxies and logs; remove the header, or add `#[mcp(not_sensitive)]` if it is no secret"
    HEADER_REPEATED: "header \"%\" of `%` repeats the header of `%` (case is ignored), \
        so clients would drop this tool; rename one of them"
    HEADER_VARIES: "key \"%\" carries a header, so it must have the same header, type and rules in \
        every variant that has it, but `%` and `%` differ; make them agree or rename one"
    TOO_MANY_HEADERS: "a tool can have at most 256 headers; remove some"

    NOT_FLATTENABLE: "only a struct, a map or an enum with `#[serde(tag = \"..\")]` can be merged \
        into an object, but this type is %; make it an ordinary named field"
    OPTION_FLATTENED: "a flattened `Option` would hide mistakes in its keys; \
        flatten the type itself and make its fields optional, or use an ordinary named field"
    UNTAGGED_FLATTENED: "this enum has no tag to tell its keys by, so it cannot be merged into an \
        object; give it `#[serde(tag = \"..\")]`, or make it an ordinary named field"
    RULE_ON_LINK: "`%` cannot be added where a recursive type is used; put it on the type itself"
    RULED_FLATTEN: "a flattened map shares its object with other keys, so its size and keys cannot \
        have rules; make it an ordinary named field"
    TWO_MAPS: "`%` already collects the undeclared keys; flatten only one map"
    KEY_REPEATED: "the key \"%\" is used by both `%` and `%`; rename one of them"
    ENDLESS: "this type can contain itself with no array or object between, so no schema \
        describes it; put the inner value in a named field, a tagged variant or a `Vec`"

    NOT_A_FORM: "a form is a struct with named fields, but this type is %; put the value in a field"
    FORM_NESTED: "a form cannot nest; merge this struct's fields into it with `#[serde(flatten)]`"
    FORM_FREE_LIST: "a list in a form is a choice of several, so its values must be known; \
        use a `Vec` of a unit enum, or add `#[mcp(each(values = [..]))]`"
    FORM_TYPE: "a form cannot show %; use a string, a number, a boolean, a unit enum or a `Vec` of one"
    FORM_SECRET: "this is sensitive, by mark or by name, and the protocol forbids asking for secrets \
        in a form; send the user to a URL instead, or add `#[mcp(not_sensitive)]` if it is no secret"
    FORM_HEADER: "the answer to a form has no headers; remove header \"%\""

    NOT_AN_OBJECT: "a tool's arguments must be an object, but this type is %; \
        use a struct, or an enum with `#[serde(tag = \"..\")]`"
    RAW_NOT_AN_OBJECT: "a tool's arguments must be an object; give the schema `\"type\": \"object\"`"
    TOOL_NAME: "\"%\" is not a valid tool name; \
        set `#[mcp(name = \"..\")]` to 1 to 128 of A-Z a-z 0-9 _ - ."
    TOOL_REPEATED: "the tool name \"%\" is already in this toolbox; \
        remove one, or rename it with `#[mcp(name = \"..\")]`"
    ICON_SOURCE: "clients refuse the icon \"%\"; use an `https:` or a `data:` URI"
    META_KEY: "\"%\" is not a valid `_meta` key; write it like \"com.example/key\", \
        with a letter or digit at each end of every part"
    META_KEY_RESERVED: "the prefix of \"%\" is reserved for the protocol, which defines no such \
        key; use a domain of your own, like \"com.example/key\""
    TOO_LARGE: "the definition is larger than 512 KiB; split the tool, \
        or mark a type that it repeats with `#[mcp(recursive)]` to move that into `$defs`"
    TOO_MANY_MERGED: "an object can merge at most 2048 fields; split the type"
    TOO_MANY_RECURSIVE: "a schema can hold at most 64 recursive types; split the tool"
}
