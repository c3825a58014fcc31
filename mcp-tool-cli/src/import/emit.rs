//! The model as tokens.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use heck::ToSnakeCase;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use serde_json::{Number, Value};

use super::casing::Casing;
use super::graph::Graph;
use super::model::{Body, Field, ItemId, Module, Tagging, ToolItem, Type, Variant};
use super::print::LINE_BREAK;
use super::prose::Prose;
use super::{literal, names};
use crate::tool::Side;

/// The top-level items of the module, to be printed with blank lines between them.
pub fn items(module: &Module) -> Vec<TokenStream> {
    let emitter = Emitter {
        module,
        names: names::of_items(module),
        graph: Graph::new(module),
        imports: RefCell::default(),
        variants: RefCell::default(),
    };
    let tools: HashMap<_, _> = module.tools.iter().map(|tool| (tool.input, tool)).collect();
    let items: Vec<_> =
        (0..module.items.len()).map(|id| emitter.item(id, tools.get(&id).copied())).collect();
    let tools = module.tools.iter().map(|tool| &emitter.names[tool.input]);
    let toolbox = quote! {
        /// Every tool in this module.
        pub const TOOLS: Toolbox = toolbox![#(#tools),*];
    };
    [emitter.use_declarations(), items, vec![toolbox]].concat()
}

struct Emitter<'a> {
    module: &'a Module,
    names: Vec<Ident>,
    graph: Graph,
    /// The names from other crates that have been written.
    imports: RefCell<BTreeSet<&'static str>>,
    /// For the enums that defaults have named, each variant by its value.
    variants: RefCell<HashMap<ItemId, HashMap<String, Ident>>>,
}

/// `#[name(..)]`, unless there is nothing to put in it.
fn attribute(name: &str, arguments: impl IntoIterator<Item = TokenStream>) -> Option<TokenStream> {
    let (name, arguments) = (format_ident!("{name}"), arguments.into_iter().collect::<Vec<_>>());
    (!arguments.is_empty()).then(|| quote!(#[#name(#(#arguments),*)]))
}

impl Emitter<'_> {
    fn import(&self, name: &'static str) -> Ident {
        self.imports.borrow_mut().insert(name);
        format_ident!("{name}")
    }

    fn use_declarations(&self) -> Vec<TokenStream> {
        let imports = self.imports.borrow();
        let declaration = |path: TokenStream, offered: &[&str]| {
            let is_needed =
                |name: &&&str| imports.contains(*name) || name.eq_ignore_ascii_case("toolbox");
            let names: Vec<_> =
                offered.iter().filter(is_needed).map(|name| format_ident!("{name}")).collect();
            (!names.is_empty()).then(|| quote!(use #path::{#(#names),*};))
        };
        let crates = [
            declaration(
                quote!(mcp_tool),
                &["McpInput", "McpOutput", "McpTool", "Toolbox", "toolbox"],
            ),
            declaration(quote!(serde), &["Deserialize", "Serialize"]),
            declaration(quote!(serde_json), &["Map", "Value"]),
        ];
        declaration(quote!(std::collections), &["BTreeMap"])
            .into_iter()
            .chain([quote!(#(#crates)*)])
            .collect()
    }

    fn item(&self, id: ItemId, tool: Option<&ToolItem>) -> TokenStream {
        let (item, name) = (&self.module.items[id], &self.names[id]);
        let mut derives = vec![quote!(Debug), quote!(Clone)];
        if matches!(item.body, Body::Enum(Tagging::Unit, _)) {
            derives.extend([quote!(Copy), quote!(PartialEq), quote!(Eq)]);
        }
        let input = self.graph.is_used(id, Side::Input).then_some(if tool.is_some() {
            "McpTool"
        } else {
            "McpInput"
        });
        let output = self.graph.is_used(id, Side::Output).then_some(["McpOutput", "Serialize"]);
        // A tool with a hand-written schema is converted by serde.
        let converted =
            (tool.is_some() && matches!(item.body, Body::Newtype(_))).then_some("Deserialize");
        let traits = input
            .into_iter()
            .chain(converted)
            .chain(output.into_iter().flatten())
            .map(|it| self.import(it));

        let Prose { comments, description } = Prose::new(&item.words);
        let mut mcp = tool.map(|tool| self.tool_attributes(tool)).unwrap_or_default();
        mcp.extend(item.attributes.iter().cloned().chain(description));
        mcp.extend(self.graph.recursive.contains(&id).then(|| quote!(recursive)));

        let (serde, definition) = match &item.body {
            Body::Enum(tagging, variants) => {
                let (serde, variants) = self.variants(id, tagging, variants);
                (serde, quote!(pub enum #name { #(#variants),* }))
            }
            // Anywhere but as a tool, a unit struct would stand for null.
            Body::Struct(fields) if fields.is_empty() && tool.is_none() => {
                (Vec::new(), quote!(pub struct #name {}))
            }
            body => {
                let (serde, fields) = self.body(id, body, &quote!(pub));
                let end = (!matches!(body, Body::Struct(fields) if !fields.is_empty()))
                    .then(|| quote!(;));
                (serde, quote!(pub struct #name #fields #end))
            }
        };
        let (mcp, serde) = (attribute("mcp", mcp), attribute("serde", serde));
        quote!(#comments #[derive(#(#derives,)* #(#traits),*)] #mcp #serde #definition)
    }

    fn tool_attributes(&self, tool: &ToolItem) -> Vec<TokenStream> {
        // The derive names a tool after its type. Where that might come out otherwise, say so.
        let (type_name, name) = (self.names[tool.input].to_string(), &tool.name);
        let is_implied = type_name.to_snake_case() == *name
            && name
                .split('_')
                .all(|word| word.len() > 1 && word.chars().all(|c| c.is_ascii_lowercase()))
            && !(type_name.ends_with("Args") || type_name.ends_with("Params"));
        let output = tool.output.as_ref().map(|ty| self.ty(None, ty));
        (!is_implied)
            .then(|| quote!(name = #name))
            .into_iter()
            .chain(output.map(|ty| quote!(output = #ty)))
            .collect()
    }

    /// The `#[serde(..)]` arguments of the enum, and its variants.
    fn variants(
        &self,
        id: ItemId,
        tagging: &Tagging,
        variants: &[Variant],
    ) -> (Vec<TokenStream>, Vec<TokenStream>) {
        let names = variant_names(variants);
        let keyed =
            || names.iter().zip(variants).map(|(name, variant)| (name, variant.key.as_str()));
        let casing = Casing::of_variants(keyed());
        let serde = match tagging {
            Tagging::Unit => casing.argument().into_iter().collect(),
            Tagging::Internal(tag) => {
                [quote!(tag = #tag)].into_iter().chain(casing.argument()).collect()
            }
            Tagging::Untagged => vec![quote!(untagged)],
        };
        let variant = |(name, variant): (&Ident, &Variant)| {
            let Prose { comments, description } = Prose::new(&variant.words);
            let (of_fields, body) = self.body(id, &variant.body, &quote!());
            let rename =
                casing.rename(name, &variant.key).filter(|_| !matches!(tagging, Tagging::Untagged));
            let (mcp, serde) = (
                attribute("mcp", description),
                attribute("serde", rename.into_iter().chain(of_fields)),
            );
            quote!(#comments #mcp #serde #name #body)
        };
        (serde, names.iter().zip(variants).map(variant).collect())
    }

    /// The `#[serde(..)]` arguments for a struct or a variant, and its fields.
    fn body(
        &self,
        id: ItemId,
        body: &Body,
        visibility: &TokenStream,
    ) -> (Vec<TokenStream>, TokenStream) {
        match body {
            Body::Struct(fields) if !fields.is_empty() => {
                let mut scope = names::Scope::default();
                let names: Vec<_> = fields
                    .iter()
                    .map(|it| {
                        scope.claim(&it.key.as_deref().map_or("extra".to_owned(), names::snake))
                    })
                    .collect();
                let casing = Casing::of_fields(
                    names
                        .iter()
                        .zip(fields)
                        .filter_map(|(name, it)| Some((name, it.key.as_deref()?))),
                );
                let fields = names.iter().zip(fields).map(|(name, field)| {
                    let (attributes, ty) = self.field(id, field, name, casing);
                    quote!(#attributes #visibility #name: #ty)
                });
                (casing.argument().into_iter().collect(), quote!({ #(#fields),* }))
            }
            Body::Newtype(inner) => {
                let (mcp, ty) =
                    (attribute("mcp", inner.rules.clone()), self.ty(Some(id), &inner.ty));
                (Vec::new(), quote!((#mcp #visibility #ty)))
            }
            _ => (Vec::new(), quote!()),
        }
    }

    /// The attributes and the type of a field.
    fn field(
        &self,
        id: ItemId,
        field: &Field,
        name: &Ident,
        casing: Casing,
    ) -> (TokenStream, TokenStream) {
        let (is_input, is_output) =
            (self.graph.is_used(id, Side::Input), self.graph.is_used(id, Side::Output));
        let (inner, is_nullable) = match &field.value.ty {
            Type::Nullable(inner) => (&**inner, true),
            ty => (ty, false),
        };
        let is_optional = !field.required && field.default.is_none();
        let ty = self.ty(Some(id), inner);
        let ty = if is_optional || is_nullable { quote!(Option<#ty>) } else { ty };

        let Prose { comments, description } = Prose::new(&field.words);
        let mut mcp = field.value.rules.clone();
        match (is_nullable, field.required) {
            (true, true) if is_input => mcp.push(quote!(required)),
            (true, false) => mcp.push(quote!(nullable)),
            _ => {}
        }
        mcp.extend(
            field.default.iter().map(|it| self.value(inner, it)).map(|it| quote!(default = #it)),
        );
        mcp.extend(
            field.examples.iter().map(|it| self.value(inner, it)).map(|it| quote!(example = #it)),
        );
        mcp.extend(description);

        let placement =
            field.key.as_ref().map_or(Some(quote!(flatten)), |key| casing.rename(name, key));
        let skip =
            (is_optional && is_output).then(|| quote!(skip_serializing_if = "Option::is_none"));
        let (mcp, serde) =
            (attribute("mcp", mcp), attribute("serde", placement.into_iter().chain(skip)));
        let deprecated = field.deprecated.then(|| quote!(#[deprecated]));
        let attributes = quote!(#deprecated #mcp #serde);
        let line_break = (!attributes.is_empty()).then(|| quote!(#[doc = #LINE_BREAK]));
        (quote!(#comments #line_break #attributes), ty)
    }

    /// `ty` as it is written in the item `owner`, if it is held there in place.
    fn ty(&self, owner: Option<ItemId>, ty: &Type) -> TokenStream {
        let generic = |name: &str, owner, inner| {
            let (name, inner) = (format_ident!("{name}"), self.ty(owner, inner));
            quote!(#name<#inner>)
        };
        let plain = |name: &Ident| quote!(#name);
        match ty {
            Type::Primitive(name) => plain(&format_ident!("{name}")),
            Type::Any => plain(&self.import("Value")),
            Type::Null => quote!(()),
            Type::Item(id)
                if owner.is_some_and(|owner| self.graph.boxed.contains(&(owner, *id))) =>
            {
                generic("Box", None, ty)
            }
            Type::Item(id) => plain(&self.names[*id]),
            Type::Nullable(inner) => generic("Option", owner, inner),
            Type::List(inner) => generic("Vec", None, inner),
            Type::Map(inner) => {
                let map =
                    self.import(if matches!(**inner, Type::Any) { "Map" } else { "BTreeMap" });
                let inner = self.ty(None, inner);
                quote!(#map<String, #inner>)
            }
            Type::Tuple(members) => {
                let members = members.iter().map(|member| self.ty(owner, member));
                quote!((#(#members,)*))
            }
        }
    }

    /// A default or an example for a field of type `ty`.
    fn value(&self, ty: &Type, value: &Value) -> TokenStream {
        match (ty, value) {
            (Type::List(item), Value::Array(values)) => {
                let values = values.iter().map(|value| self.value(item, value));
                quote!([#(#values),*])
            }
            (Type::Item(id), _) if let Body::Enum(_, variants) = &self.module.items[*id].body => {
                let mut by_item = self.variants.borrow_mut();
                let by_key = by_item.entry(*id).or_insert_with(|| {
                    variants.iter().map(|it| it.key.clone()).zip(variant_names(variants)).collect()
                });
                let (owner, variant) =
                    (&self.names[*id], value.as_str().and_then(|key| by_key.get(key)));
                quote!(#owner::#variant)
            }
            (Type::Primitive("f64"), _)
                if let Some(float) = value.as_f64().and_then(Number::from_f64) =>
            {
                literal::number(&float)
            }
            _ => literal::json(value),
        }
    }
}

fn variant_names(variants: &[Variant]) -> Vec<Ident> {
    let mut scope = names::Scope::default();
    variants.iter().map(|variant| scope.claim(&names::pascal(&variant.key))).collect()
}
