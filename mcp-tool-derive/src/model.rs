//! The item under a derive, with its attributes read and its wire names worked out.

use mcp_tool_rules::limits::FIELDS;
use proc_macro2::{Ident, Span};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, Data, DeriveInput, Generics, Member, Type};

use crate::attr::{Mcp, Place, Serde, ValidatorRules, Wire, add_schemars, is_for_tool};
use crate::case::Case;
use crate::doc::Text;
use crate::errors::Errors;
use crate::tokens::{is_named, mentions};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Derive {
    Tool,
    Form,
    Input,
    Output,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    In,
    Out,
}

impl Derive {
    pub(crate) fn direction(self) -> Direction {
        if self == Self::Output { Direction::Out } else { Direction::In }
    }

    /// Whether the type is always an object, so that a unit struct is an empty one.
    pub(crate) fn is_object(self) -> bool {
        matches!(self, Self::Tool | Self::Form)
    }
}

/// The attributes of a type, a variant or a field.
pub(crate) struct Attributes {
    pub(crate) mcp: Mcp,
    pub(crate) serde: Serde,
    pub(crate) validator: ValidatorRules,
    pub(crate) deprecated: bool,
    /// One of them is a mistake, so whatever follows from the rest may be misleading.
    pub(crate) broken: bool,
}

pub(crate) struct Container<'a> {
    pub(crate) derive: Derive,
    pub(crate) ident: &'a Ident,
    pub(crate) generics: &'a Generics,
    pub(crate) attributes: Attributes,
    pub(crate) body: Body<'a>,
    /// It has deprecated parts, or allows itself some.
    pub(crate) mentions_deprecated: bool,
}

pub(crate) enum Body<'a> {
    Struct(Fields<'a>),
    Enum(Vec<Variant<'a>>),
    /// Something that has no schema, and has been reported.
    Unusable,
}

pub(crate) struct Variant<'a> {
    pub(crate) ident: &'a Ident,
    pub(crate) name: String,
    pub(crate) attributes: Attributes,
    pub(crate) fields: Fields<'a>,
}

pub(crate) struct Fields<'a> {
    pub(crate) style: Style,
    /// Skipped fields too, since the value must still be built.
    pub(crate) all: Vec<Field<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Named,
    Tuple,
    /// One field, which stands for the whole on the wire.
    Newtype,
    Unit,
}

pub(crate) struct Field<'a> {
    pub(crate) member: Member,
    pub(crate) ty: &'a Type,
    pub(crate) name: String,
    /// `Type.field`, for messages.
    pub(crate) label: String,
    pub(crate) attributes: Attributes,
}

impl Attributes {
    /// `ty` is the type of a field.
    fn new(
        attributes: &[Attribute],
        ty: Option<&Type>,
        place: Place,
        direction: Direction,
        errors: &Errors,
    ) -> Self {
        let ((mut mcp, serde), mut broken) = errors.watch(|| {
            (Mcp::new(attributes, place, errors), Serde::new(attributes, place, direction, errors))
        });
        // A plain `as` beside a function for one direction describes only what that function does.
        if serde.with_other_way && serde.with.is_none() && matches!(mcp.wire, Some(Wire::As(_))) {
            mcp.wire = None;
        }
        if let Some((_, ty)) = mcp.wire_by_direction.drain(..).find(|(side, _)| *side == direction)
        {
            mcp.wire = Some(Wire::As(ty.into()));
        }
        // What is not on the wire has no schema.
        if !serde.skip {
            broken |=
                errors.watch(|| add_schemars(&mut mcp, attributes, ty, place, direction, errors)).1;
        }
        let validator = ty.map(|ty| ValidatorRules::new(attributes, ty, &mcp)).unwrap_or_default();
        mcp.description = mcp.description.take().or_else(|| Text::from_docs(attributes));
        let deprecated = attributes.iter().any(|attribute| attribute.path().is_ident("deprecated"));
        Self { mcp, serde, validator, deprecated, broken }
    }

    /// The `deserialize_with` function, if no wire shape stands between it and what is sent.
    pub(crate) fn tolerant_function(&self) -> Option<&syn::ExprPath> {
        let (key, function) = self.serde.with.as_ref()?;
        (key == "deserialize_with" && self.mcp.wire.is_none() && !self.has_serde("flatten"))
            .then_some(function)
    }

    pub(crate) fn has_serde(&self, name: &str) -> bool {
        self.serde.key(name).is_some()
    }
}

impl<'a> Container<'a> {
    pub(crate) fn new(item: &'a DeriveInput, derive: Derive, errors: &Errors) -> Self {
        let direction = derive.direction();
        let place = match derive {
            Derive::Tool => Place::Tool,
            Derive::Form | Derive::Input => Place::Type,
            // It may be a tool as well, which one derive cannot see. The expansion asserts it.
            Derive::Output if has_tool_attribute(&item.attrs) => Place::Tool,
            Derive::Output => Place::Type,
        };
        let attributes = Attributes::new(&item.attrs, None, place, direction, errors);
        let (serde, label) = (&attributes.serde, item.ident.unraw().to_string());
        let body = match &item.data {
            Data::Struct(data) => {
                let mut fields =
                    Fields::new(&data.fields, &label, serde.rename_all, direction, errors);
                if attributes.has_serde("transparent") {
                    fields.make_transparent();
                }
                Body::Struct(fields)
            }
            Data::Enum(data) => {
                let variant = |variant| Variant::new(variant, &label, serde, direction, errors);
                Body::Enum(
                    data.variants
                        .iter()
                        .map(variant)
                        .filter(|it| !it.attributes.serde.skip)
                        .collect(),
                )
            }
            Data::Union(data) => {
                errors.at(data.union_token, "a union has no JSON form; use an enum");
                Body::Unusable
            }
        };
        let mentions_deprecated = all_attributes(item).any(|attribute| {
            !attribute.path().is_ident("doc")
                && mentions(&attribute.meta, &|ident| ident == "deprecated")
        });
        Self {
            derive,
            mentions_deprecated,
            ident: &item.ident,
            generics: &item.generics,
            attributes,
            body,
        }
    }

    pub(crate) fn label(&self) -> String {
        self.ident.unraw().to_string()
    }

    /// Whether it is a struct of named fields that can have no fault but those of its fields.
    pub(crate) fn is_bare_struct(&self) -> bool {
        matches!(&self.body, Body::Struct(fields) if fields.style == Style::Named && fields.all.len() < FIELDS)
            && !(self.attributes.mcp.has_rules() || self.is_converted())
    }

    /// Whether it has type or const parameters. Lifetimes do not change a shape.
    pub(crate) fn is_generic(&self) -> bool {
        self.generics.params.len() > self.generics.lifetimes().count()
    }

    /// Whether another type, or a hand-written schema, takes the place of its fields on the wire.
    pub(crate) fn is_converted(&self) -> bool {
        self.attributes.mcp.wire.is_some() || self.attributes.serde.conversion.is_some()
    }

    /// Each field that is on the wire, in any variant.
    pub(crate) fn fields(&self) -> Vec<&Field<'a>> {
        match &self.body {
            _ if self.is_converted() => Vec::new(),
            Body::Struct(fields) => fields.on_wire().collect(),
            Body::Enum(variants) => variants.iter().flat_map(|it| it.fields.on_wire()).collect(),
            Body::Unusable => Vec::new(),
        }
    }

    /// Whether it is marked so, or is seen to hold itself.
    pub(crate) fn is_recursive(&self) -> bool {
        let is_self = |ident: &Ident| ident == self.ident || ident == "Self";
        self.attributes.mcp.key("recursive").is_some()
            || self
                .fields()
                .iter()
                .any(|field| field.wire_type().is_some_and(|ty| mentions(ty, &is_self)))
    }
}

fn all_attributes(item: &DeriveInput) -> impl Iterator<Item = &Attribute> {
    let (variants, fields): (Vec<_>, Vec<_>) = match &item.data {
        Data::Struct(data) => (Vec::new(), data.fields.iter().collect()),
        Data::Enum(data) => (
            data.variants.iter().collect(),
            data.variants.iter().flat_map(|it| &it.fields).collect(),
        ),
        Data::Union(_) => Default::default(),
    };
    let inner =
        variants.into_iter().map(|it| &it.attrs).chain(fields.into_iter().map(|it| &it.attrs));
    item.attrs.iter().chain(inner.flatten())
}

fn has_tool_attribute(attributes: &[Attribute]) -> bool {
    let keys = Mcp::new(attributes, Place::Tool, &Errors::default()).keys;
    keys.iter().any(is_for_tool)
}

impl<'a> Variant<'a> {
    fn new(
        variant: &'a syn::Variant,
        owner: &str,
        outer: &Serde,
        direction: Direction,
        errors: &Errors,
    ) -> Self {
        let attributes = Attributes::new(&variant.attrs, None, Place::Variant, direction, errors);
        let (serde, ident) = (&attributes.serde, variant.ident.unraw().to_string());
        let case = serde.rename_all.or(outer.rename_all_fields);
        let mut fields =
            Fields::new(&variant.fields, &format!("{owner}::{ident}"), case, direction, errors);
        // Serde writes a newtype variant whose field is skipped as a unit variant.
        if fields.style == Style::Newtype && fields.on_wire().next().is_none() {
            fields.style = Style::Unit;
        }
        let renamed = outer.rename_all.map(|case| case.variant(&ident));
        let name = serde.rename.clone().or(renamed).unwrap_or(ident);
        Self { ident: &variant.ident, name, attributes, fields }
    }
}

impl<'a> Fields<'a> {
    fn new(
        fields: &'a syn::Fields,
        owner: &str,
        case: Option<Case>,
        direction: Direction,
        errors: &Errors,
    ) -> Self {
        let field = |(member, field): (Member, &'a syn::Field)| {
            let attributes =
                Attributes::new(&field.attrs, Some(&field.ty), Place::Field, direction, errors);
            let ident = match &member {
                Member::Named(ident) => ident.unraw().to_string(),
                Member::Unnamed(index) => index.index.to_string(),
            };
            let label = format!("{owner}.{ident}");
            let renamed = case.map(|case| case.field(&ident));
            let name = attributes.serde.rename.clone().or(renamed).unwrap_or(ident);
            Field { member, ty: &field.ty, name, label, attributes }
        };
        let style = match fields {
            syn::Fields::Named(_) => Style::Named,
            syn::Fields::Unnamed(_) if fields.len() == 1 => Style::Newtype,
            syn::Fields::Unnamed(_) => Style::Tuple,
            syn::Fields::Unit => Style::Unit,
        };
        Self { style, all: fields.members().zip(fields).map(field).collect() }
    }

    /// Serde passes over markers and defaulted fields when it looks for the one that counts.
    fn make_transparent(&mut self) {
        self.style = Style::Newtype;
        let has_others = self.all.len() > 1;
        for field in &mut self.all {
            let is_marker = is_named(field.ty, "PhantomData");
            field.attributes.serde.skip |=
                has_others && (is_marker || field.attributes.serde.default.is_some());
        }
    }

    pub(crate) fn on_wire(&self) -> impl Iterator<Item = &Field<'a>> {
        self.all.iter().filter(|field| !field.attributes.serde.skip)
    }
}

impl Field<'_> {
    /// Where its errors point: at its name, or else its type.
    pub(crate) fn span(&self) -> Span {
        match &self.member {
            Member::Named(ident) => ident.span(),
            Member::Unnamed(_) => self.ty.span(),
        }
    }

    /// Whether its type is named like a standard scalar, and nothing is asked of it.
    pub(crate) fn is_bare_scalar(&self) -> bool {
        let Attributes { mcp, serde, .. } = &self.attributes;
        let is_other = |ident: &Ident| {
            !matches!(
                &*ident.to_string(),
                "Option"
                    | "Vec"
                    | "String"
                    | "bool"
                    | "f32"
                    | "f64"
                    | "i32"
                    | "i64"
                    | "u8"
                    | "u16"
                    | "u32"
                    | "u64"
                    | "usize"
            )
        };
        !mcp.has_rules()
            && mcp.keys.is_empty()
            && mcp.wire.is_none()
            && serde.key("flatten").is_none()
            && !mentions(self.ty, &is_other)
    }

    /// The type whose shape it has, unless its schema is hand-written.
    pub(crate) fn wire_type(&self) -> Option<&Type> {
        match &self.attributes.mcp.wire {
            None => Some(self.ty),
            Some(Wire::As(ty)) => Some(ty),
            Some(_) => None,
        }
    }
}
