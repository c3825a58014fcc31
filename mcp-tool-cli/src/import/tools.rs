//! A whole tool: its two schemas, and what it says about itself.

use anyhow::{Context, Result, anyhow, bail, ensure};
use mcp_tool_rules::limits::{DEFINITION_BYTES, HEADERS};
use mcp_tool_rules::protocol::{is_icon_source, is_meta_key, is_reserved_meta_key};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use serde_json::Value;

use super::attempt::{Attempt, Inexpressible, refuse};
use super::choices::Choices;
use super::importer::Importer;
use super::model::{Body, Item, ItemId, Ruled, ToolItem, Type, Words};
use super::site::Site;
use super::{capacity, literal, names};
use crate::headers::mirrored;
use crate::lint;
use crate::schema::{Document, HEADER, JsonType, Node, is_annotation};
use crate::text::quoted;
use crate::tool::{HINTS, Side, Tool};

pub const PLACEHOLDER: &str = "TODO: say what this tool does, and when to use it.";

/// The keys of a definition, and the annotations in a schema, that are carried over or say nothing.
const TOOL_KEYS: [&str; 8] = [
    "name",
    "title",
    "description",
    "inputSchema",
    "outputSchema",
    "annotations",
    "icons",
    "_meta",
];
const ANNOTATIONS: [&str; 12] = [
    "title",
    "description",
    "default",
    "examples",
    "deprecated",
    "$comment",
    "$schema",
    "$id",
    "$anchor",
    "$defs",
    "definitions",
    HEADER,
];

impl Importer {
    /// Adds `tool` under `name`, which must be a legal one.
    pub fn add_tool(&mut self, tool: Tool, name: &str) -> Result<()> {
        if name != tool.name() {
            let change = format!("{} is now {name}", quoted(tool.name()));
            self.notes
                .add("a name outside 1 to 128 of A-Z a-z 0-9 _ - . would not compile", &change);
        }
        let input = self
            .document(tool, Side::Input)?
            .filter(|it| it.root.is_object())
            .with_context(|| format!("{} has no inputSchema", quoted(tool.name())))?;
        let output = self.document(tool, Side::Output)?;
        let size = tool.0.to_string().len();
        ensure!(
            size <= DEFINITION_BYTES,
            "{} takes {size} bytes, past the derive's limit of {DEFINITION_BYTES}",
            quoted(tool.name())
        );
        ensure!(
            mirrored(input.root).len() <= HEADERS,
            "{} has more headers than the derive's limit of {HEADERS}",
            quoted(tool.name())
        );
        let has_sound_headers = lint::has_sound_headers(&input);
        if !has_sound_headers {
            self.notes.add("headers that would make clients drop the tool are left out; `mcp-tool lint` says why", name);
        }

        let root = input.node().narrowed_to(JsonType::Object);
        let site = Site {
            side: Side::Input,
            path: name.to_owned(),
            wish: names::pascal(name),
            parent: None,
            allows_headers: has_sound_headers,
            root: Some((name.to_owned(), root.identity().0)),
        };
        let unusable = |side, Inexpressible(reason)| {
            anyhow!("{} uses {reason}, which cannot be imported", tool.describe(side))
        };
        let input = self.input(&root, &site).map_err(|reason| unusable(Side::Input, reason))?;
        let (path, wish) = (format!("{name}(output)"), format!("{}Output", site.wish));
        let output_site = Site {
            side: Side::Output,
            path,
            wish,
            parent: None,
            allows_headers: false,
            root: None,
        };
        let output = output.map(|document| self.output(&document.node(), &output_site));
        let output = output.transpose().map_err(|reason| unusable(Side::Output, reason))?;

        let description = tool.description().or(root.text("description")).unwrap_or_else(|| {
            self.notes.add("a tool with no description has a placeholder, marked TODO", name);
            PLACEHOLDER
        });
        if root.text("description").is_some_and(|own| !description.contains(own.trim())) {
            self.notes.add("the input schema's own description is left out, for the tool's", name);
        }
        let mut attributes = self.attributes(tool);
        let item = &mut self.module.items[input];
        attributes.append(&mut item.attributes);
        let comments = root.all("$comment").filter_map(Value::as_str).map(str::to_owned);
        let comments = comments.chain(self.reminders.drain(..)).collect();
        (item.wish, item.attributes) = (site.wish, attributes);
        item.words = Words { description: description.to_owned(), comments };
        self.module.tools.push(ToolItem { name: name.to_owned(), input, output });
        Ok(())
    }

    /// A schema that is known to be valid, since code made from any other would not compile.
    fn document<'a>(&mut self, tool: Tool<'a>, side: Side) -> Result<Option<Document<'a>>> {
        let Some(document) = tool.document(side)? else {
            return Ok(None);
        };
        let is_object =
            side == Side::Output || document.root.get("type").is_none_or(|it| it == "object");
        ensure!(is_object, "{} is not of type object", tool.describe(side));
        if let Some(fault) = lint::first_fault(&document) {
            bail!(
                "{} is not a valid schema: {fault}; `mcp-tool lint` shows where",
                tool.describe(side)
            );
        }
        let keywords = document
            .places
            .iter()
            .filter_map(|place| place.schema.as_object())
            .flat_map(|it| it.keys());
        for keyword in
            keywords.filter(|it| is_annotation(it) && !ANNOTATIONS.contains(&it.as_str()))
        {
            self.notes.add(
                format!("the annotation {} has no attribute and is left out", quoted(keyword)),
                tool.name(),
            );
        }
        let is_field = |keyword| matches!(keyword, "properties" | "$defs" | "definitions");
        for place in document.places.iter().filter(|place| !is_field(place.keyword)) {
            for keyword in ["default", "examples", "deprecated"]
                .into_iter()
                .filter(|it| place.schema.get(it).is_some())
            {
                self.notes.add(format!("`{keyword}` is kept only on a property"), tool.name());
            }
        }
        Ok(Some(document))
    }

    fn input(&mut self, root: &Node, site: &Site) -> Attempt<ItemId> {
        let typed = self.attempt(|this| {
            let id = this.typed_input(root, site)?;
            capacity::check(&this.module, &Type::Item(id)).map(|()| id)
        });
        typed.or_else(|reason| {
            let attributes = self.hand_written_root(root.document, site, &reason)?;
            let arguments = Ruled::from(Type::Map(Type::Any.into()));
            Ok(self.push(site, attributes, Body::Newtype(arguments)))
        })
    }

    fn typed_input(&mut self, root: &Node, site: &Site) -> Attempt<ItemId> {
        if root.branches().is_none() && root.literals().is_none() && !root.is_nothing() {
            self.checked_kind(root)?;
            return self.structure(root, site);
        }
        let choices = Choices::of(root)?;
        if self.faithful || choices.tag().is_none() || site.has_header(root) {
            return refuse("a union at its root");
        }
        self.notes.add(
            "a tagged union at the root is published as one merged object; --faithful keeps it",
            &site.path,
        );
        self.item(root, &Site { allows_headers: false, ..site.clone() }, |this, site| {
            this.union(&choices, root, site)
        })
    }

    fn output(&mut self, root: &Node, site: &Site) -> Attempt<Type> {
        let typed = self.attempt(|this| {
            let ruled = this.ruled(root, site)?;
            capacity::check(&this.module, &ruled.ty).map(|()| ruled)
        });
        let (attributes, inner) = match typed {
            Ok(Ruled { ty, rules }) if rules.is_empty() => return Ok(ty),
            Ok(ruled) => (Vec::new(), ruled),
            Err(reason) => {
                (self.hand_written_root(root.document, site, &reason)?, Type::Any.into())
            }
        };
        Ok(Type::Item(self.push(site, attributes, Body::Newtype(inner))))
    }

    fn push(&mut self, site: &Site, attributes: Vec<TokenStream>, body: Body) -> ItemId {
        self.module.items.push(Item {
            wish: site.wish.clone(),
            parent: None,
            words: Words::default(),
            attributes,
            body,
        });
        self.module.items.len() - 1
    }

    fn attributes(&mut self, tool: Tool) -> Vec<TokenStream> {
        let mut left_out =
            |what: String| self.notes.add(format!("{what} is left out"), tool.name());
        let keys = |object: &'_ Value| {
            object.as_object().into_iter().flat_map(|it| it.keys().cloned()).collect::<Vec<_>>()
        };
        let is_hint = |key: &str| key == "title" || HINTS.iter().any(|hint| hint.key == key);
        let foreign = keys(tool.0).into_iter().filter(|key| !TOOL_KEYS.contains(&key.as_str()));
        for key in
            foreign.chain(keys(&tool.0["annotations"]).into_iter().filter(|key| !is_hint(key)))
        {
            left_out(format!(
                "the key {}, which this revision of the protocol lacks,",
                quoted(&key)
            ));
        }
        if tool.0["annotations"]["title"].as_str().is_some_and(|title| Some(title) != tool.title())
        {
            left_out("a second title, in the annotations,".to_owned());
        }

        let mut attributes: Vec<_> = tool
            .title()
            .map(literal::text)
            .map(|title| quote!(title = #title))
            .into_iter()
            .collect();
        for hint in &HINTS {
            let name = format_ident!("{}", hint.attribute);
            match tool.hint(hint) {
                Some(true) if hint.attribute == "destructive" && tool.is_moot(hint) => {
                    left_out("destructiveHint on a read-only tool".to_owned())
                }
                Some(true) => attributes.push(quote!(#name)),
                Some(false) => attributes.push(quote!(#name = false)),
                None => {}
            }
        }
        for icon in tool.0["icons"].as_array().into_iter().flatten() {
            match self::icon(icon) {
                Some(icon) => attributes.push(icon),
                None => {
                    left_out("an icon that is malformed, or not an https: or data: URI,".to_owned())
                }
            }
        }
        for (key, value) in tool.0["_meta"].as_object().into_iter().flatten() {
            if is_meta_key(key) && !is_reserved_meta_key(key) {
                let value = literal::json(value);
                attributes.push(quote!(meta(#key = #value)));
            } else {
                left_out(format!("the malformed or reserved _meta key {}", quoted(key)));
            }
        }
        attributes
    }
}

fn icon(icon: &Value) -> Option<TokenStream> {
    icon["src"].as_str().filter(|source| is_icon_source(source))?;
    let is_well_formed = |key: &str, value: &Value| match key {
        "sizes" => value.as_array().is_some_and(|sizes| sizes.iter().all(Value::is_string)),
        "theme" => value == "light" || value == "dark",
        _ => value.is_string(),
    };
    let parts = [("src", "src"), ("mimeType", "mime_type"), ("sizes", "sizes"), ("theme", "theme")];
    if !parts.iter().all(|(key, _)| icon[key].is_null() || is_well_formed(key, &icon[key])) {
        return None;
    }
    let parts = parts.into_iter().filter_map(|(key, name)| {
        let (name, value) =
            (format_ident!("{name}"), literal::json(icon.get(key).filter(|it| !it.is_null())?));
        Some(quote!(#name = #value))
    });
    Some(quote!(icon(#(#parts),*)))
}
