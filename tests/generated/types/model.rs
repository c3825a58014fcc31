//! What a generated type is made of.

/// A tool, which is the first definition, and the types within it.
pub struct Family {
    pub seed: u64,
    pub mode: Mode,
    pub definitions: Vec<Definition>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Mode {
    Exact,
    Default,
    Lenient,
}

#[derive(Clone, PartialEq)]
pub enum Ty {
    Unit,
    Bool,
    /// The name and the range.
    Integer(&'static str, i128, i128),
    F32,
    F64,
    Char,
    String,
    Value,
    Option(Box<Ty>),
    Boxed(Box<Ty>),
    List(&'static str, Box<Ty>),
    Set(Box<Ty>),
    Array(Box<Ty>, usize),
    Tuple(Vec<Ty>),
    Map(Box<Ty>, Box<Ty>),
    /// A definition of the family, by position.
    Named(usize),
    /// The `T` of a generic definition, with what it stands for.
    Parameter(Box<Ty>),
    /// A wrapper with serde code and no schema, which needs `as`.
    Foreign(Box<Ty>),
}

#[derive(Clone, Default)]
pub struct Definition {
    pub body: Body,
    /// What a generic definition is used with.
    pub argument: Option<Ty>,
    pub traits: Traits,
    pub code: Code,
    pub rules: Vec<Rule>,
    pub rename_all: Option<&'static str>,
    pub validates: bool,
    pub is_open: bool,
    pub is_recursive: bool,
    /// Has `#[serde(default)]` above it.
    pub has_default: bool,
}

/// What a type promises, and so asks of the types within it.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    pub deserialize: bool,
    pub ord: bool,
    /// Serde reads it just as we do, so the model can tell what serde code makes of it.
    pub like_serde: bool,
}

/// How a definition is built from what was sent.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Code {
    #[default]
    Derived,
    Transparent,
    From,
    TryFrom,
    As,
    /// A hand-written `Deserialize` that refuses some values.
    Refusing,
    /// A hand-written `Deserialize` that reverses a string or a list.
    Reversing,
}

#[derive(Clone, Default)]
pub enum Body {
    #[default]
    Unit,
    Newtype(Box<Field>),
    Tuple(Vec<Field>),
    Struct(Vec<Field>),
    Enum(Tagging, Vec<Variant>),
}

#[derive(Clone, PartialEq)]
pub enum Tagging {
    External,
    Internal(String),
    Adjacent(String, String),
    Untagged,
}

#[derive(Clone)]
pub struct Variant {
    pub name: Name,
    pub body: Body,
    pub is_untagged: bool,
}

#[derive(Clone, Default)]
pub struct Name {
    pub ident: String,
    pub wire: String,
    pub is_renamed: bool,
    pub alias: Option<String>,
}

#[derive(Clone)]
pub struct Field {
    pub name: Name,
    pub ty: Ty,
    pub role: Role,
    pub rules: Vec<Rule>,
    pub fallback: Option<Fallback>,
    pub validates: bool,
    /// Attributes that change nothing in how the field is read.
    pub extras: Vec<&'static str>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Plain,
    Nullable,
    Required,
    Flattened,
    /// With the attribute that skips it.
    Skipped(&'static str),
}

#[derive(Clone)]
pub enum Fallback {
    /// `#[serde(default)]`.
    Trait,
    /// `#[serde(default = "..")]`.
    Function { path: &'static str, json: &'static str },
    /// `#[mcp(default = ..)]`.
    Published { rust: String, json: String },
}

#[derive(Clone, PartialEq)]
pub enum Rule {
    Min(i32),
    Max(i32),
    ExclusiveMin(i32),
    ExclusiveMax(i32),
    MultipleOf(i32),
    /// The pattern `^[a-z]+$`.
    Lowercase,
    Ipv4,
    /// A JSON array.
    Values(&'static str),
    Unique,
    Each(Vec<Rule>),
    Keys(Vec<Rule>),
}

impl Family {
    /// What `ty` is on the wire, if it only wraps another type.
    pub fn wrapped<'a>(&'a self, ty: &'a Ty) -> Option<&'a Ty> {
        match ty {
            Ty::Option(inner) | Ty::Boxed(inner) | Ty::Parameter(inner) | Ty::Foreign(inner) => {
                Some(inner)
            }
            Ty::Named(id) => match &self.definitions[*id].body {
                Body::Newtype(field) => Some(&field.ty),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn innermost<'a>(&'a self, ty: &'a Ty) -> &'a Ty {
        self.wrapped(ty).map_or(ty, |inner| self.innermost(inner))
    }

    /// How many of the wrappers around the innermost type are `Option`s.
    pub fn options(&self, ty: &Ty) -> usize {
        let inner = self.wrapped(ty).map_or(0, |inner| self.options(inner));
        inner + usize::from(matches!(ty, Ty::Option(_)))
    }

    /// `ty` and all that can share its object, in any variant.
    pub fn parts<'a>(&'a self, ty: &'a Ty) -> Vec<&'a Ty> {
        let ty = self.innermost(ty);
        let fields = match ty {
            Ty::Named(id) => self.definitions[*id].members(),
            _ => Vec::new(),
        };
        let inner = fields.into_iter().filter(|field| field.is_part());
        inner.flat_map(|field| self.parts(&field.ty)).chain([ty]).collect()
    }

    /// The keys that the parts of `ty` declare, once for each variant that does.
    pub fn keys<'a>(&'a self, ty: &'a Ty) -> Vec<&'a str> {
        let mut keys = Vec::new();
        for part in self.parts(ty) {
            let Ty::Named(id) = part else { continue };
            let definition = &self.definitions[*id];
            keys.extend(definition.members().iter().map(|field| &*field.name.wire));
            match &definition.body {
                Body::Enum(Tagging::Internal(tag), _) => keys.push(tag),
                Body::Enum(Tagging::Adjacent(tag, content), variants) => {
                    let full = variants.iter().filter(|it| !matches!(it.body, Body::Unit));
                    keys.extend(full.map(|_| &**content).chain([&**tag]));
                }
                _ => {}
            }
        }
        keys.retain(|key| !key.is_empty());
        keys
    }

    /// Whether a map takes the undeclared keys of `ty`, in any variant.
    pub fn collects(&self, ty: &Ty) -> bool {
        self.parts(ty).iter().any(|part| matches!(part, Ty::Map(..)))
    }
}

impl Definition {
    /// The fields that stand in the definition's own object.
    pub fn members(&self) -> Vec<&Field> {
        match &self.body {
            Body::Struct(_) | Body::Enum(Tagging::Internal(_), _) => self.body.fields(),
            _ => Vec::new(),
        }
    }
}

impl Traits {
    pub fn covers(self, needs: Self) -> bool {
        self.deserialize >= needs.deserialize
            && self.ord >= needs.ord
            && self.like_serde >= needs.like_serde
    }

    /// For a type that serde code reads on our behalf.
    pub fn under_serde(self) -> Self {
        Self { deserialize: true, like_serde: true, ..self }
    }
}

impl Field {
    pub fn of(ty: Ty) -> Self {
        let (name, rules, extras) = Default::default();
        Self { name, ty, role: Role::Plain, rules, fallback: None, validates: false, extras }
    }

    /// Whether a member has no key of its own: it is flattened, or a newtype variant's content.
    pub fn is_part(&self) -> bool {
        self.role == Role::Flattened || self.name.ident.is_empty()
    }
}

impl Ty {
    /// What a field of this type must name in `as`.
    pub fn wire(&self) -> Option<&Self> {
        match self {
            Self::Foreign(wire) => Some(wire),
            Self::Option(inner) => inner.wire(),
            _ => None,
        }
    }
}

impl Body {
    /// The fields, of every variant if there are any.
    pub fn fields(&self) -> Vec<&Field> {
        match self {
            Self::Unit => Vec::new(),
            Self::Newtype(field) => vec![field],
            Self::Tuple(fields) | Self::Struct(fields) => fields.iter().collect(),
            Self::Enum(_, variants) => variants.iter().flat_map(|it| it.body.fields()).collect(),
        }
    }
}
