//! What a lenient tool makes of a value that cannot be valid as it is.

use serde_json::{Value, json};

use super::Reader;
use crate::types::model::{Body, Mode, Tagging, Ty, Variant};

impl Reader<'_> {
    pub(super) fn repaired(self, ty: &Ty, value: &Value) -> Value {
        if self.mode != Mode::Lenient || (Self { mode: Mode::Default, ..self }).fits(ty, &[], value)
        {
            return value.clone();
        }
        let repaired = match value {
            Value::String(text) => in_any_case(text, self.unit_names(ty)).map(Value::from),
            _ => self.quoted(ty, value),
        };
        let repaired =
            repaired.or_else(|| self.unquoted(ty, value)).or_else(|| self.listed(ty, value));
        repaired.unwrap_or_else(|| value.clone())
    }

    fn quoted(self, ty: &Ty, value: &Value) -> Option<Value> {
        let is_whole = value.as_i64().is_some_and(|it| it.unsigned_abs() < 1 << 53);
        let wants_text = self.admits(ty, &json!("")) && !self.admits(ty, value);
        (wants_text && (is_whole || value.is_boolean())).then(|| value.to_string().into())
    }

    fn unquoted(self, ty: &Ty, value: &Value) -> Option<Value> {
        let inner: Value = serde_json::from_str(value.as_str()?).ok()?;
        let is_text = matches!(self.family.innermost(ty), Ty::String | Ty::Char);
        (!is_text && !inner.is_string() && self.admits(ty, &inner)).then_some(inner)
    }

    /// One item in place of a list.
    fn listed(self, ty: &Ty, value: &Value) -> Option<Value> {
        let item_of = |ty| match self.family.innermost(ty) {
            Ty::List(_, item) | Ty::Set(item) | Ty::Array(item, _) => Some(&**item),
            _ => None,
        };
        let looks_like_list = value.as_str().is_some_and(|it| it.trim_start().starts_with('['));
        let is_item = !value.is_array() && !looks_like_list && !self.stands_for_absent(value);
        (item_of(item_of(ty)?).is_none() && is_item).then(|| json!([value]))
    }

    /// The strings that name a variant of `ty` all by themselves.
    fn unit_names<'t>(&'t self, ty: &'t Ty) -> Vec<&'t str> {
        let Ty::Named(id) = self.family.innermost(ty) else { return Vec::new() };
        let Body::Enum(tagging, variants) = &self.family.definitions[*id].body else {
            return Vec::new();
        };
        let names = |variant: &'t Variant| match (&variant.body, variant.is_untagged) {
            (Body::Newtype(field), true) => self.unit_names(&field.ty),
            (Body::Unit, false) if *tagging == Tagging::External => vec![&*variant.name.wire],
            _ => Vec::new(),
        };
        variants.iter().flat_map(names).collect()
    }

    /// Whether `ty` takes some value of the same JSON type as `like`.
    pub(super) fn admits(self, ty: &Ty, like: &Value) -> bool {
        if like.is_null() && self.family.options(ty) > 0 {
            return true;
        }
        match self.family.innermost(ty) {
            Ty::Value => true,
            Ty::Unit => like.is_null(),
            Ty::Bool => like.is_boolean(),
            Ty::Integer(..) | Ty::F32 | Ty::F64 => like.is_number(),
            Ty::Char | Ty::String => like.is_string(),
            Ty::Map(..) => like.is_object(),
            Ty::Named(id) => self.body_admits(&self.family.definitions[*id].body, like),
            _ => like.is_array(),
        }
    }

    fn body_admits(self, body: &Body, like: &Value) -> bool {
        match body {
            Body::Unit => like.is_null(),
            Body::Newtype(field) => self.admits(&field.ty, like),
            Body::Tuple(_) => like.is_array(),
            Body::Struct(_) => like.is_object(),
            Body::Enum(tagging, variants) => variants.iter().any(|variant| match variant.body {
                _ if variant.is_untagged => self.body_admits(&variant.body, like),
                Body::Unit if *tagging == Tagging::External => like.is_string(),
                _ => like.is_object(),
            }),
        }
    }
}

/// The one of `names` that is `text` but for its case.
pub(super) fn in_any_case<'n>(text: &str, mut names: Vec<&'n str>) -> Option<&'n str> {
    names.retain(|name| name.to_lowercase() == text.to_lowercase());
    names.dedup();
    if let [only] = names[..] { Some(only) } else { None }
}
