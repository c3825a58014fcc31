//! What a field has beside its type: a description, a default, examples and a header.

use heck::ToSnakeCase;
use mcp_tool_rules::protocol::MAX_SAFE_INTEGER;
use mcp_tool_rules::secrets::{is_credential_header, is_credential_name};
use proc_macro2::TokenStream;
use quote::quote;
use serde_json::Value;

use super::importer::Importer;
use super::literal;
use super::model::{Body, Field, ItemId, Ruled, Tagging, Type, Words};
use super::site::Site;
use crate::headers::{Mirrored, mirrored};
use crate::schema::{HEADER, JsonType, Node};
use crate::text::brief;
use crate::tool::Side;

impl Importer {
    /// The field for the property `key`, whose type is known.
    pub fn typed_field(
        &mut self,
        key: &str,
        node: &Node,
        value: Ruled,
        required: bool,
        site: &Site,
    ) -> Field {
        let mut field = Field {
            required,
            deprecated: node.is("deprecated"),
            words: self.words(node, &value.ty),
            ..Field::new(Some(key), value)
        };
        if let Type::Nullable(inner) = &field.value.ty
            && !(self.faithful || required || site.side == Side::Output)
        {
            field.value.ty = (**inner).clone();
            self.notes.add("optional arguments that allowed null are now a plain Option; --faithful keeps null", "");
        }
        self.suggested_values(&mut field, node, site);

        // Many generators title each property with its own name.
        let titles = node.parts().first().and_then(|outermost| outermost["title"].as_str());
        let title =
            titles.filter(|title| title.to_snake_case() != key.to_snake_case()).map(literal::text);
        field.value.rules.extend(title.map(|title| quote!(title = #title)));
        if let Some(outermost) = node.parts().first().filter(|_| site.allows_headers) {
            let header = outermost[HEADER].as_str();
            field.value.rules.splice(..0, header.map(|header| quote!(header = #header)));
            // The fields inside speak for their own names.
            if header.is_some() || is_credential_name(key) {
                field.value.rules.extend(self.not_sensitive(key, outermost, site));
            }
        }
        field
    }

    /// What the derive wants to hear before it lets a header be, or be inside, something named like
    /// a credential. `schema` is that of the property `key`.
    pub fn not_sensitive(&mut self, key: &str, schema: &Value, site: &Site) -> Option<TokenStream> {
        let is_suspect = |inner: &Mirrored| {
            is_credential_name(key) || is_credential_header(&inner.path.join("."), inner.name)
        };
        let is_needed = schema[HEADER].as_str().is_some_and(|name| is_credential_header(key, name))
            || mirrored(schema).iter().any(is_suspect);
        is_needed.then(|| {
            self.notes.add(
                "a header is named like a credential; check that `not_sensitive` is true of it",
                &site.path,
            );
            quote!(not_sensitive)
        })
    }

    /// The description, unless the field's type already has the same one.
    pub fn words(&self, node: &Node, ty: &Type) -> Words {
        // An enum has the descriptions of its own values, which may be very many.
        let is_enum = |(id, _): &(ItemId, bool)| {
            matches!(self.module.items[*id].body, Body::Enum(Tagging::Unit, _))
        };
        let is_named_enum = node.bare_reference().is_some() && ty.items().iter().any(is_enum);
        let alternatives =
            (!is_named_enum).then(|| node.alternatives()).flatten().unwrap_or_default();
        let mut typed = alternatives.iter().filter(|it| it.kind() != Some(JsonType::Null));
        let only = typed.next().filter(|_| typed.next().is_none()).unwrap_or(node);
        let on_items = |text: &&str| {
            ty.items().iter().any(|(id, _)| self.module.items[*id].words.description == *text)
        };
        let own = only.text("description").filter(|text| !on_items(text));
        let of_elements = only
            .other_items()
            .text("description")
            .filter(|text| !on_items(text) && Some(*text) != own);
        let description = own
            .map(str::to_owned)
            .into_iter()
            .chain(of_elements.map(|text| format!("Each item: {text}")));
        let comments = node.all("$comment").filter_map(Value::as_str).map(str::to_owned).collect();
        Words { description: description.collect::<Vec<_>>().join("\n\n"), comments }
    }

    /// Keeps the default and the examples as attributes, or failing that in the description.
    fn suggested_values(&mut self, field: &mut Field, node: &Node, site: &Site) {
        let is_usable =
            |this: &Self, value: &Value| this.can_spell(&field.value, value) && node.accepts(value);
        let mut left_out = Vec::new();
        match node.get("default") {
            // An absent `Option` says the same.
            None | Some(Value::Null) => {}
            Some(value)
                if !field.required && site.side == Side::Input && is_usable(self, value) =>
            {
                field.default = Some(value.clone())
            }
            Some(value) => left_out.push(("default", value)),
        }
        for value in node.get("examples").and_then(Value::as_array).into_iter().flatten() {
            if is_usable(self, value) {
                field.examples.push(value.clone())
            } else {
                left_out.push(("example", value))
            }
        }
        for (keyword, value) in left_out {
            let separator = if field.words.description.is_empty() { "" } else { "\n\n" };
            field.words.description += &format!(
                "{separator}The {keyword} is {}.",
                crate::markdown::code(&value.to_string())
            );
            let place = format!("{} = {}", site.path, brief(value));
            let message = "a default or an example that is invalid, structured or never applied is now in the description";
            self.notes.add(message, &place);
        }
    }

    /// Whether `value` is a scalar, a unit variant or a list of them.
    fn can_spell(&self, ruled: &Ruled, value: &Value) -> bool {
        let is_scalar = |ty: &Type, value: &Value| match ty {
            // A larger integer would be rounded, perhaps past its own bound.
            Type::Primitive("f64") => {
                value.is_f64()
                    || value.as_f64().is_some_and(|it| it.abs() <= MAX_SAFE_INTEGER as f64)
            }
            Type::Primitive("bool" | "String") => !value.is_null(),
            Type::Primitive("u64") => value.is_u64(),
            Type::Primitive("u32") => value.as_u64().is_some_and(|it| u32::try_from(it).is_ok()),
            Type::Primitive("i32") => value.as_i64().is_some_and(|it| i32::try_from(it).is_ok()),
            Type::Primitive(_) => value.is_i64(),
            Type::Item(id) => {
                value.is_string()
                    && matches!(self.module.items[*id].body, Body::Enum(Tagging::Unit, _))
            }
            _ => false,
        };
        let ty = if let Type::Nullable(inner) = &ruled.ty { inner } else { &ruled.ty };
        match (ty, value) {
            (Type::List(item), Value::Array(values)) => {
                values.iter().all(|value| is_scalar(item, value))
            }
            _ => is_scalar(ty, value),
        }
    }
}
