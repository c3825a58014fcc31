//! The rules that hold for every host. `docs/lint.md` says what each one means.

/// From what matters most down. All but the first are warnings.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    Error,
    /// A host refuses or changes the tool.
    Host,
    /// Most likely a mistake.
    Warning,
    /// The tool works, and could be tighter or clearer. Real servers have hundreds of these.
    Advice,
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Level::Error => "error",
            Level::Host | Level::Warning | Level::Advice => "warning",
        }
    }
}

pub struct Rule {
    pub id: &'static str,
    pub level: Level,
    /// Where a host's rule was read.
    pub source: Option<&'static str>,
}

macro_rules! rules {
    ($($name:ident = $level:ident $id:literal,)*) => {
        $(pub const $name: Rule = Rule { id: $id, level: Level::$level, source: None };)*
        pub const ALL: &[Rule] = &[$($name),*];
    };
}

rules! {
    TOOL_STRUCTURE = Error "tool-structure",
    DUPLICATE_NAME = Error "duplicate-name",
    INVALID_SCHEMA = Error "invalid-schema",
    BAD_PATTERN = Error "bad-pattern",
    UNRESOLVED_REF = Error "unresolved-ref",
    HEADER_NAME = Error "header-name",
    HEADER_DUPLICATE = Error "header-duplicate",
    HEADER_TYPE = Error "header-type",
    HEADER_RANGE = Error "header-range",
    HEADER_PLACEMENT = Error "header-placement",
    HEADER_CREDENTIAL = Warning "header-credential",
    BAD_NAME = Warning "bad-name",
    VAGUE_NAME = Warning "vague-name",
    MISSING_DESCRIPTION = Warning "missing-description",
    UNDESCRIBED_ARGUMENT = Advice "undescribed-argument",
    OPEN_OBJECT = Advice "open-object",
    UNBOUNDED_STRING = Advice "unbounded-string",
    UNBOUNDED_NUMBER = Advice "unbounded-number",
    UNBOUNDED_ARRAY = Advice "unbounded-array",
    ANY_VALUE = Advice "any-value",
    NEEDLESS_ESCAPE = Warning "needless-escape",
    NULLABLE_KEYWORD = Warning "nullable-keyword",
    INVISIBLE_CHARACTERS = Warning "invisible-characters",
    UNDECLARED_REQUIRED = Warning "undeclared-required",
    INVALID_DEFAULT = Warning "invalid-default",
    LARGE_SCHEMA = Warning "large-schema",
    CONFLICTING_HINTS = Warning "conflicting-hints",
    ICON_SOURCE = Warning "icon-source",
    META_KEY = Warning "meta-key",
}
