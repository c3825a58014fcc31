//! Hand-written schemas: read, checked, and minified.

mod minify;
mod patterns;

use std::path::{Path, PathBuf};

use mcp_tool_rules::protocol::{DIALECT, HEADER_KEYWORD, MAX_SAFE_INTEGER};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use serde_json::{Map, Value};
use syn::LitStr;

use super::Expander;
use super::rules::describe_type;
use crate::doc::Text;
use crate::model::{Attributes, Derive, Direction};

type Schema = Map<String, Value>;

impl Expander<'_> {
    pub(super) fn raw_shape(
        &mut self,
        literal: &LitStr,
        is_file: bool,
        attributes: &Attributes,
        label: &str,
    ) -> Result<TokenStream, String> {
        let is_whole_type = std::ptr::eq(attributes, &self.container.attributes);
        let is_tool = is_whole_type && self.container.derive == Derive::Tool;
        let source = if is_file { self.read_file(literal)? } else { literal.value() };
        let source = source.trim_start_matches('\u{feff}');
        let mut schema = parse(source)?;

        let mut survey = Survey::default();
        let header = if is_tool { None } else { schema.remove(HEADER_KEYWORD) };
        if header.is_some() || attributes.mcp.header.is_some() {
            limit_header_integer(&mut schema, "the value")?;
        }
        survey.visit(&mut schema, Some(&[]))?;
        if survey.root_only && !is_whole_type {
            return Err("a field's schema cannot hold `$ref`, `$id` or `$schema`; \
                write the parts out in place, or give the whole tool a schema"
                .into());
        }
        compile(&schema)?;

        // A field may describe the value anew, so these go with the shape rather than the text.
        let mut notes = TokenStream::new();
        for (key, method, ours) in [
            ("title", quote!(title), &attributes.mcp.title),
            ("description", quote!(describe), &attributes.mcp.description),
        ]
        .into_iter()
        .filter(|_| !is_tool)
        {
            let own =
                schema.remove(key).and_then(|text| Some(Text::Known(text.as_str()?.to_owned())));
            let Some(text) = own.as_ref().or(ours.as_ref()) else { continue };
            notes.extend(quote!(.#method(#text)));
            if key == "description" && self.direction == Direction::In {
                notes.extend(describe_type(text, quote!(__mcp::None)));
            }
        }
        if let (Some(header), Direction::In) = (header, self.direction) {
            let name = header_name(&header, "the value")?;
            notes.extend(quote!(.header(#name)));
        }
        if schema.is_empty() {
            return Ok(quote!(__mcp::Shape::ANY #notes));
        }
        if self.direction == Direction::Out {
            survey.headers.clear();
        }
        let constant = self.declare(&schema, source, &survey);
        for index in 0..survey.headers.len() {
            let may_be_secret = attributes.mcp.sensitive != Some(false);
            self.verify(
                literal.span(),
                "raw_header",
                quote!(#constant, #index, #may_be_secret),
                label,
            );
        }
        Ok(quote!(__mcp::Shape::raw(#constant) #notes))
    }

    /// Declares the `Raw` beside the impl, and gives its name.
    fn declare(&mut self, schema: &Schema, source: &str, survey: &Survey) -> proc_macro2::Ident {
        self.raw_schemas += 1;
        let constant = format_ident!("__RAW{}", self.raw_schemas);
        let text = minify::minify(&schema.clone().into(), source);
        let members = &text[1..text.len() - 1];
        let json_type = schema.get("type").and_then(Value::as_str).unwrap_or_default();
        let is_safe = |key| {
            schema
                .get(key)
                .and_then(Value::as_f64)
                .is_some_and(|n| n.abs() <= MAX_SAFE_INTEGER as f64)
        };
        let fits_header = matches!(json_type, "string" | "boolean")
            || (json_type == "integer" && is_safe("minimum") && is_safe("maximum"));
        let (root_only, names_dialect) = (survey.root_only, schema.contains_key("$schema"));
        let annotated =
            ["default", "examples", "deprecated"].iter().any(|key| schema.contains_key(*key));
        let headers = survey.headers.iter().map(|(path, name)| quote!((#path, #name)));
        self.items.extend(quote! {
            const #constant: &__mcp::Raw = &__mcp::Raw {
                members: #members,
                json_type: #json_type,
                root_only: #root_only,
                fits_header: #fits_header,
                names_dialect: #names_dialect,
                annotated: #annotated,
                headers: &[#(#headers),*],
                compiled: || {
                    static __SCHEMA: __mcp::RawSchema = __mcp::RawSchema::new(#text);
                    &__SCHEMA
                },
            };
        });
        constant
    }

    /// From the crate's root, or else from beside the source file, as `include_str!` would.
    fn read_file(&mut self, literal: &LitStr) -> Result<String, String> {
        let root = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
        let source = literal.span().unwrap().local_file();
        let folders = [Some(root.as_path()), source.as_deref().and_then(Path::parent)];
        let mut paths = folders.into_iter().flatten().map(|folder| folder.join(literal.value()));
        let path =
            paths.find_map(|path| std::path::absolute(path).ok().filter(|path| path.exists()));
        let path =
            path.ok_or("no such file; give its path from the folder that holds Cargo.toml")?;
        let bytes =
            std::fs::read(&path).map_err(|error| format!("cannot read this file: {error}"))?;
        // So that Cargo rebuilds when the file changes.
        let tracked = path.to_string_lossy();
        self.items.extend(quote!(
            const _: () = {
                __mcp::include_bytes!(#tracked);
            };
        ));
        String::from_utf8(bytes).map_err(|_| "this file is not UTF-8; save it as UTF-8".to_owned())
    }
}

fn parse(text: &str) -> Result<Schema, String> {
    let mut schema = serde_json::from_str(text)
        .map_err(|error| format!("this schema is not valid JSON: {error}"))?;
    patterns::make_portable(&mut schema)?;
    let Value::Object(schema) = schema else {
        return Err("a schema must be a JSON object, such as {\"type\":\"string\"}".into());
    };
    match schema.get("$schema") {
        Some(dialect) if dialect.as_str().map(|uri| uri.trim_end_matches('#')) != Some(DIALECT) => {
            Err(format!(
                "only JSON Schema 2020-12 is supported; remove `$schema`, or set it to {DIALECT}"
            ))
        }
        _ => Ok(schema),
    }
}

/// With the options that core uses at run time, so that it cannot fail there.
fn compile(schema: &Schema) -> Result<(), String> {
    let options = jsonschema::draft202012::options().should_validate_formats(true);
    let options = options.with_pattern_options(jsonschema::PatternOptions::regex());
    options.build(&schema.clone().into()).map(drop).map_err(|error| {
        let place = error.instance_path().as_str();
        let place = if place.is_empty() { String::new() } else { format!(" at {place}") };
        format!("this is not a valid schema{place}: {error}")
    })
}

/// What a walk over every subschema finds.
#[derive(Default)]
struct Survey {
    root_only: bool,
    /// The dotted path and the name of each.
    headers: Vec<(String, String)>,
}

impl Survey {
    /// `path` is `None` once anything but `properties` has been passed through.
    fn visit(&mut self, schema: &mut Schema, path: Option<&[&str]>) -> Result<(), String> {
        if let Some(header) = schema.get(HEADER_KEYWORD).cloned() {
            let Some(path @ [_, ..]) = path else {
                return Err(format!(
                    "header {header} is not reached through `properties` alone, so clients would \
                     drop this tool; move it to a plain property"
                ));
            };
            let path = path.join(".");
            limit_header_integer(schema, &format!("`{path}`"))?;
            let name = header_name(&header, &format!("`{path}`"))?;
            self.headers.push((path, name));
        }
        for (keyword, value) in schema {
            match (keyword.as_str(), value) {
                ("$ref" | "$dynamicRef", Value::String(target)) if !target.starts_with('#') => {
                    return Err(format!(
                        "the reference {target:?} is never fetched; copy its schema into `$defs`"
                    ));
                }
                ("$ref" | "$dynamicRef" | "$id" | "$schema", _) => self.root_only = true,
                ("default" | "examples" | "const" | "enum", _) => {}
                (
                    "properties" | "patternProperties" | "dependentSchemas" | "$defs"
                    | "definitions",
                    Value::Object(members),
                ) => {
                    for (key, member) in members {
                        let inner = path
                            .filter(|_| keyword == "properties")
                            .map(|path| [path, &[key]].concat());
                        self.visit_any(member, inner.as_deref())?;
                    }
                }
                (_, other) => self.visit_any(other, None)?,
            }
        }
        Ok(())
    }

    fn visit_any(&mut self, value: &mut Value, path: Option<&[&str]>) -> Result<(), String> {
        match value {
            Value::Object(schema) => self.visit(schema, path),
            Value::Array(items) => items.iter_mut().try_for_each(|item| self.visit_any(item, None)),
            _ => Ok(()),
        }
    }
}

fn header_name(header: &Value, owner: &str) -> Result<String, String> {
    let name = header.as_str().map(str::to_owned);
    name.ok_or_else(|| {
        format!(
            "the `{HEADER_KEYWORD}` of {owner} is {header}; make it a string, such as \"Region\""
        )
    })
}

/// Checks the type of a header's schema, and gives an integer the bounds that a header needs.
fn limit_header_integer(schema: &mut Schema, owner: &str) -> Result<(), String> {
    match schema.get("type").and_then(Value::as_str) {
        Some("string" | "boolean") => return Ok(()),
        Some("integer") => {}
        _ => {
            return Err(format!(
                "{owner} is a header, so its `type` must be exactly \"string\", \"integer\" or \
                 \"boolean\", or clients would drop this tool"
            ));
        }
    }
    for (keyword, limit) in [("minimum", -MAX_SAFE_INTEGER), ("maximum", MAX_SAFE_INTEGER)] {
        if schema
            .entry(keyword)
            .or_insert(limit.into())
            .as_f64()
            .is_some_and(|n| n.abs() > MAX_SAFE_INTEGER as f64)
        {
            return Err(format!(
                "{owner} is a header, so its `{keyword}` must be within ±(2^53 − 1)"
            ));
        }
    }
    Ok(())
}
