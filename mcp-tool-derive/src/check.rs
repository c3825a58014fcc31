//! The mistakes that show in one item's tokens. Those that depend on types are core's to find.

use std::collections::HashMap;

use proc_macro2::Span;

use crate::attr::{Form, Json, Mcp, Rule};
use crate::doc::Text;
use crate::errors::Errors;
use crate::model::{Attributes, Body, Container, Derive, Field, Fields, Style, Variant};

pub(crate) fn check(container: &mut Container<'_>, errors: &Errors) {
    if container.derive == Derive::Tool {
        tool(container, errors);
    }
    own_pattern(&container.attributes.mcp, errors);
    let ((), is_unusable) = errors.watch(|| representation(container, errors));
    if is_unusable {
        container.body = Body::Unusable;
    }
    if container.is_converted() {
        return rules_left_behind(container, errors);
    }
    let (attributes, label) = (&container.attributes, container.label());
    let inner_tag = attributes.serde.tag.as_ref().filter(|_| attributes.serde.content.is_none());
    let tag = inner_tag.map(|tag| (tag.value(), tag.span(), format!("the tag of `{label}`")));
    match &mut container.body {
        Body::Struct(fields) => check_fields(fields, tag, errors),
        Body::Enum(variants) => {
            let is_named = |variant: &&Variant<'_>| {
                !attributes.has_serde("untagged") && !variant.attributes.has_serde("untagged")
            };
            let names = variants.iter().filter(is_named).flat_map(|variant| {
                let owner = format!("`{label}::{}`", variant.ident);
                names_of(&variant.name, variant.ident.span(), &variant.attributes, owner)
            });
            distinct(names, errors);
            for variant in variants {
                let tag = tag.clone().filter(|_| !variant.attributes.has_serde("untagged"));
                check_fields(&mut variant.fields, tag, errors);
            }
        }
        Body::Unusable => {}
    }
}

fn tool(container: &Container<'_>, errors: &Errors) {
    let Attributes { mcp, broken, .. } = &container.attributes;
    if mcp.description.as_ref().is_none_or(Text::is_blank) && !broken {
        let message = "a tool needs a description, or no model will know when to call it; \
            add a doc comment or `#[mcp(description = \"..\")]`";
        errors.at(container.ident, message);
    }
    let hint = |name: &str| mcp.tool.hints.iter().find(|(key, value)| key == name && *value);
    if let (Some(_), Some((key, _))) = (hint("read_only"), hint("destructive")) {
        errors.at(key, "a `read_only` tool cannot be `destructive`; remove one of the two");
    }
}

/// Mistakes that leave the type with no wire form at all.
fn representation(container: &Container<'_>, errors: &Errors) {
    let attributes = &container.attributes;
    let (mcp, serde) = (&attributes.mcp, &attributes.serde);
    if container.is_generic() && container.is_recursive() {
        let message = "a generic type cannot be recursive; make a copy for each type that you need";
        errors.at(container.ident, message);
    }
    if let Some(key) = serde.key("remote") {
        let message = "a `remote` type only stands in for another; derive on a plain copy of it, \
            and name that in `#[mcp(as = Type)]` on the field";
        errors.at(key, message);
    }
    if let Some(open) = mcp.key("open") {
        let is_named = |fields: &Fields<'_>| fields.style == Style::Named;
        let has_objects = match &container.body {
            _ if container.is_converted() => false,
            Body::Struct(fields) => {
                is_named(fields) || fields.style == Style::Unit && container.derive.is_object()
            }
            Body::Enum(variants) => {
                serde.tag.is_some() || variants.iter().any(|it| is_named(&it.fields))
            }
            Body::Unusable => true,
        };
        if attributes.has_serde("deny_unknown_fields") {
            errors
                .at(open, "`open` allows the keys that `deny_unknown_fields` refuses; remove one");
        } else if !has_objects {
            errors
                .at(open, "`open` applies to a type with named fields of its own; move it to one");
        }
    }
    if container.is_converted() {
        return;
    }
    for key in ["variant_identifier", "field_identifier"].iter().filter_map(|name| serde.key(name))
    {
        errors.at(key, format!("`{key}` is not supported; add `#[mcp(as = String)]` to the type"));
    }
    match &container.body {
        Body::Struct(fields) if fields.style == Style::Newtype && fields.on_wire().count() != 1 => {
            let message = "a newtype or `transparent` struct needs exactly one field that is not \
                skipped; give it one, or name its wire shape in `#[mcp(as = Type)]`";
            errors.at(container.ident, message);
        }
        Body::Struct(fields) => {
            let misplaced = serde.key("untagged").or(serde.key("content"));
            if let Some(key) =
                misplaced.or(serde.key("tag").filter(|_| fields.style != Style::Named))
            {
                errors.at(key, format!("`{key}` does not apply to this struct; remove it"));
            }
            if let Some(key) = serde.key("default").filter(|_| fields.style == Style::Tuple) {
                errors.at(
                    key,
                    "a tuple's length is fixed, so `default` cannot apply; use named fields",
                );
            }
        }
        Body::Enum(variants) if variants.is_empty() => {
            errors.at(container.ident, "no value could fit an enum without variants; add one");
        }
        Body::Enum(variants) => tagging(attributes, variants, errors),
        Body::Unusable => {}
    }
}

fn tagging(attributes: &Attributes, variants: &[Variant<'_>], errors: &Errors) {
    let serde = &attributes.serde;
    match (&serde.tag, &serde.content, serde.key("untagged")) {
        (Some(_), _, Some(key)) => {
            errors.at(key, "an enum cannot have a `tag` and be `untagged`; keep one")
        }
        (None, Some(content), _) => {
            errors.at(content, "`content` needs a `tag` beside it; add one")
        }
        (Some(tag), Some(content), _) if tag.value() == content.value() => {
            errors.at(content, "`tag` and `content` have one name; rename one of them");
        }
        _ => {}
    }
    for key in ["transparent", "default"].iter().filter_map(|name| serde.key(name)) {
        errors.at(key, format!("`{key}` does not apply to an enum; remove it"));
    }
    for Variant { ident, attributes, fields, .. } in variants {
        let is_inner_tagged =
            serde.tag.is_some() && serde.content.is_none() && !attributes.has_serde("untagged");
        if is_inner_tagged && fields.style == Style::Tuple {
            errors.at(
                ident,
                "a tuple has no place for the tag; name the fields, or add `content = \"..\"`",
            );
        }
        if let Some(key) = attributes.serde.key("other") {
            let message = "`other` takes values that no schema lists, so a model's slip would pass \
                unseen; remove it, or name the enum's wire shape in `#[mcp(as = Type)]`";
            errors.at(key, message);
        }
        if let Some((key, _)) = &attributes.serde.with {
            let message = format!(
                "`{key}` on a variant hides its wire shape; move it to a field, with `#[mcp(as = Type)]`"
            );
            errors.at(key, message);
        }
    }
}

/// Rules on the fields of a type that is not read or written by its fields would do nothing.
fn rules_left_behind(container: &Container<'_>, errors: &Errors) {
    let Body::Struct(fields) = &container.body else { return };
    // With `from` or `into` alone, the fields still count in the other direction.
    if container.attributes.mcp.wire.is_none() && container.derive == Derive::Output {
        return;
    }
    for key in fields.all.iter().filter_map(|field| field.attributes.mcp.keys.first()) {
        let message = format!(
            "`{key}` has no effect here, since another type or a schema gives the wire shape; \
             move it to that, or above this type"
        );
        errors.at(key, message);
    }
}

type Name = (String, Span, String);

fn check_fields(fields: &mut Fields<'_>, tag: Option<Name>, errors: &Errors) {
    let style = fields.style;
    let skipped = fields.all.iter().filter(|field| field.attributes.has_serde("skip"));
    // A skipped field's value may still be printed by a `validate` function.
    let has_no_effect = |key: &&proc_macro2::Ident| *key != "sensitive" && *key != "not_sensitive";
    for key in skipped.filter_map(|field| field.attributes.mcp.keys.iter().find(has_no_effect)) {
        errors.at(key, format!("`{key}` has no effect on a field that serde skips; remove it"));
    }
    for field in fields.all.iter_mut().filter(|field| !field.attributes.serde.skip) {
        field.attributes.broken |= errors.watch(|| check_field(field, style, errors)).1;
    }
    if style == Style::Named {
        let keyed = fields.on_wire().filter(|field| !field.attributes.has_serde("flatten"));
        let names = keyed.flat_map(|field| {
            names_of(&field.name, field.span(), &field.attributes, format!("`{}`", field.label))
        });
        distinct(tag.into_iter().chain(names), errors);
    }
}

fn check_field(field: &Field<'_>, style: Style, errors: &Errors) {
    let Attributes { mcp, serde, broken, .. } = &field.attributes;
    own_pattern(mcp, errors);
    if let (Some((key, _)), None, false) = (&serde.with, &mcp.wire, broken)
        && field.attributes.tolerant_function().is_none()
    {
        let message = format!(
            "`{key}` hides this field's wire shape; name that shape too, as in `#[mcp(as = String)]`"
        );
        errors.at(key, message);
    }
    if style != Style::Named {
        let optional =
            serde.key("default").or(serde.key("skip_serializing_if")).or(mcp.key("default"));
        if let Some(key) = serde
            .key("flatten")
            .or(mcp.key("hidden"))
            .or(optional.filter(|_| style == Style::Tuple))
        {
            errors.at(key, format!("`{key}` needs a named field; give the fields names"));
        }
    } else if serde.key("flatten").is_some()
        && let Some(key) =
            ["default", "example", "nullable", "hidden"].iter().find_map(|name| mcp.key(name))
    {
        errors.at(
            key,
            format!("a flattened field has no key of its own for `{key}`; move it inside"),
        );
    }
}

/// Each name that a field or a variant answers to.
fn names_of(name: &str, span: Span, attributes: &Attributes, owner: String) -> Vec<Name> {
    let aliases = attributes.serde.aliases.iter().map(|alias| (alias.value(), alias.span()));
    let names = [(name.to_owned(), span)].into_iter().chain(aliases);
    names.map(|(name, span)| (name, span, owner.clone())).collect()
}

fn distinct(names: impl Iterator<Item = Name>, errors: &Errors) {
    let mut owners = HashMap::new();
    for (name, span, owner) in names {
        let first = owners.entry(name.clone()).or_insert_with(|| owner.clone());
        if *first != owner {
            let message = format!(
                "the name {name:?} is used by both {first} and {owner}; rename one of them"
            );
            errors.push(syn::Error::new(span, message));
        }
    }
}

/// The compiler cannot run a regex, so defaults, examples and `values` are matched here.
fn own_pattern(mcp: &Mcp, errors: &Errors) {
    fn test(value: &Json, mcp: &Mcp, errors: &Errors) {
        for rule in &mcp.rules {
            match (rule, &value.form) {
                (Rule::Pattern(pattern), Form::String(text)) if !pattern.is_match(text) => {
                    let message = "this value does not match the `pattern`; change one of the two";
                    errors.push(syn::Error::new(value.span, message));
                }
                (Rule::Each(each), Form::Array(items)) => {
                    items.iter().for_each(|item| test(item, each, errors))
                }
                _ => {}
            }
        }
    }
    for rule in &mcp.rules {
        match rule {
            Rule::Values(values) => values.iter().for_each(|value| test(value, mcp, errors)),
            Rule::Each(inner) | Rule::Keys(inner) => own_pattern(inner, errors),
            _ => {}
        }
    }
    mcp.default.iter().chain(&mcp.examples).for_each(|value| test(value, mcp, errors));
}
