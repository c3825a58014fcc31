//! A family as Rust source. The functions that it names are in `check/author.rs`.

use super::model::{Body, Code, Fallback, Family, Field, Mode, Name, Role, Rule, Tagging, Ty};

/// Which copy of a definition is written.
#[derive(Clone, Copy, PartialEq)]
enum Version {
    Ours,
    /// For serde to read, where ours has no `Deserialize`.
    Twin,
    /// What a hand-written `Deserialize` reads the fields with.
    Remote,
}

impl Family {
    pub fn source(&self) -> String {
        let ids = || 0..self.definitions.len();
        let ours: String = ids().map(|id| self.definition(id, Version::Ours)).collect();
        let twins: String = ids()
            .filter(|&id| !self.definitions[id].traits.deserialize)
            .map(|id| self.definition(id, Version::Twin))
            .collect();
        format!(
            "use crate::author::*;\n\n{ours}\
             mod twin {{\npub use super::*;\n\n{twins}}}\n\n\
             pub const TOOL: crate::tool::Tool = crate::tool::Tool::of::<T0, twin::T0>();\n"
        )
    }

    fn definition(&self, id: usize, version: Version) -> String {
        let definition = &self.definitions[id];
        let is_by_hand = matches!(definition.code, Code::Refusing | Code::Reversing);
        let (mut derives, mut attributes) = (vec!["Clone, Debug"], Vec::new());
        let mut add = |applies: bool, attribute: &str| {
            attributes.extend(applies.then(|| attribute.to_owned()));
        };
        derives.extend(definition.traits.ord.then_some("PartialEq, Eq, PartialOrd, Ord"));
        derives.extend(definition.has_default.then_some("Default"));
        if version == Version::Ours {
            derives.push(if id == 0 { "McpTool" } else { "McpInput" });
            derives.push("McpOutput, Serialize");
        }
        if version != Version::Ours || definition.traits.deserialize && !is_by_hand {
            derives.push("Deserialize");
        }
        let inner = definition.body.fields().first().map(|field| self.ty(&field.ty));
        let inner = inner.unwrap_or_default();
        add(id == 0, r#"mcp(description = "A tool.", output = Self)"#);
        add(id == 0 && self.mode == Mode::Exact, "mcp(exact)");
        add(id == 0 && self.mode == Mode::Lenient, "mcp(lenient)");
        add(definition.is_open, "mcp(open)");
        add(definition.is_recursive, "mcp(recursive)");
        add(definition.validates, "mcp(validate = picky)");
        add(!definition.rules.is_empty(), &format!("mcp({})", rules(&definition.rules)));
        add(definition.has_default, "serde(default)");
        add(version == Version::Remote, &format!("serde(remote = \"T{id}\")"));
        attributes.extend(definition.rename_all.map(|it| format!("serde(rename_all = {it:?})")));
        attributes.extend(match (&definition.body, definition.code) {
            (Body::Enum(Tagging::Internal(tag), _), _) => Some(format!("serde(tag = {tag:?})")),
            (Body::Enum(Tagging::Adjacent(tag, content), _), _) => {
                Some(format!("serde(tag = {tag:?}, content = {content:?})"))
            }
            (Body::Enum(Tagging::Untagged, _), _) => Some("serde(untagged)".to_owned()),
            (_, Code::Transparent) => Some("serde(transparent)".to_owned()),
            (_, Code::From) => Some(format!("serde(from = {inner:?}, into = {inner:?})")),
            (_, Code::TryFrom) => Some(format!("serde(try_from = {inner:?}, into = {inner:?})")),
            (_, Code::As) => Some(format!("mcp(as = {inner})")),
            _ => None,
        });
        let name =
            if version == Version::Remote { format!("Remote{id}") } else { format!("T{id}") };
        let parameter = if definition.argument.is_some() { "<T: Debug>" } else { "" };
        let (keyword, end) = match definition.body {
            Body::Enum(..) => ("enum", ""),
            Body::Struct(_) => ("struct", ""),
            _ => ("struct", ";"),
        };
        let impls = match definition.code {
            _ if version == Version::Remote => String::new(),
            Code::From => format!("from!({name}, {inner});\n"),
            Code::TryFrom => format!("try_from!({name}, {inner});\n"),
            Code::Reversing => format!("reversing!({name});\n"),
            Code::Refusing => {
                format!("refusing!({name}, Remote{id});\n{}", self.definition(id, Version::Remote))
            }
            _ => String::new(),
        };
        format!(
            "#[derive({})]\n{}\npub {keyword} {name}{parameter}{}{end}\n{impls}\n",
            derives.join(", "),
            written(attributes, version),
            self.body(&definition.body, version, "\n    "),
        )
    }

    fn body(&self, body: &Body, version: Version, gap: &str) -> String {
        let fields = || body.fields().into_iter().map(|field| self.field(field, version));
        let braced = |members: Vec<String>| {
            format!(" {{{gap}{}{}}}", members.join(&format!(",{gap}")), &gap[..1])
        };
        match body {
            Body::Unit => String::new(),
            Body::Newtype(_) | Body::Tuple(_) => {
                format!("({})", Vec::from_iter(fields()).join(", "))
            }
            Body::Struct(_) => braced(fields().collect()),
            Body::Enum(tagging, variants) => braced(Vec::from_iter(variants.iter().map(|it| {
                let attributes = match it.is_untagged {
                    true if *tagging == Tagging::Untagged => Vec::new(),
                    true => vec!["serde(untagged)".to_owned()],
                    false => naming(&it.name),
                };
                written(attributes, version) + &it.name.ident + &self.body(&it.body, version, " ")
            }))),
        }
    }

    fn field(&self, field: &Field, version: Version) -> String {
        let (mut attributes, ty) = (naming(&field.name), self.ty(&field.ty));
        attributes.extend(match field.role {
            Role::Plain => None,
            Role::Nullable => Some("mcp(nullable)".to_owned()),
            Role::Required => Some("mcp(required)".to_owned()),
            Role::Flattened => Some("serde(flatten)".to_owned()),
            Role::Skipped(how) => Some(format!("serde({how})")),
        });
        attributes.extend(field.ty.wire().map(|wire| format!("mcp(as = {})", self.ty(wire))));
        attributes
            .extend((!field.rules.is_empty()).then(|| format!("mcp({})", rules(&field.rules))));
        attributes.extend(field.fallback.as_ref().map(|fallback| match fallback {
            Fallback::Trait => "serde(default)".to_owned(),
            Fallback::Function { path, .. } => format!("serde(default = {path:?})"),
            Fallback::Published { rust, .. } => format!("mcp(default = {rust})"),
        }));
        attributes.extend(field.validates.then(|| format!("mcp(validate = picky::<{ty}>)")));
        attributes.extend(field.extras.iter().map(ToString::to_string));
        let colon = if field.name.ident.is_empty() { "" } else { ": " };
        format!("{}{}{colon}{ty}", written(attributes, version), field.name.ident)
    }

    fn ty(&self, ty: &Ty) -> String {
        match ty {
            Ty::Unit => "()".to_owned(),
            Ty::Bool => "bool".to_owned(),
            Ty::Integer(name, ..) => name.to_string(),
            Ty::F32 => "f32".to_owned(),
            Ty::F64 => "f64".to_owned(),
            Ty::Char => "char".to_owned(),
            Ty::String => "String".to_owned(),
            Ty::Value => "Value".to_owned(),
            Ty::Parameter(_) => "T".to_owned(),
            Ty::Option(inner) => format!("Option<{}>", self.ty(inner)),
            Ty::Boxed(inner) => format!("Box<{}>", self.ty(inner)),
            Ty::Foreign(inner) => format!("Foreign<{}>", self.ty(inner)),
            Ty::List(name, item) => format!("{name}<{}>", self.ty(item)),
            Ty::Set(item) => format!("BTreeSet<{}>", self.ty(item)),
            Ty::Array(item, length) => format!("[{}; {length}]", self.ty(item)),
            Ty::Map(key, value) => format!("BTreeMap<{}, {}>", self.ty(key), self.ty(value)),
            Ty::Tuple(items) => {
                format!("({},)", Vec::from_iter(items.iter().map(|it| self.ty(it))).join(", "))
            }
            Ty::Named(id) => match &self.definitions[*id].argument {
                Some(argument) => format!("T{id}<{}>", self.ty(argument)),
                None => format!("T{id}"),
            },
        }
    }
}

fn naming(name: &Name) -> Vec<String> {
    let rename = name.is_renamed.then(|| format!("serde(rename = {:?})", name.wire));
    rename.into_iter().chain(name.alias.iter().map(|it| format!("serde(alias = {it:?})"))).collect()
}

fn written(attributes: Vec<String>, version: Version) -> String {
    let applies = |attribute: &&String| version == Version::Ours || attribute.starts_with("serde");
    attributes.iter().filter(applies).map(|attribute| format!("#[{attribute}] ")).collect()
}

fn rules(all: &[Rule]) -> String {
    let written = all.iter().map(|rule| match rule {
        Rule::Min(bound) => format!("min = {bound}"),
        Rule::Max(bound) => format!("max = {bound}"),
        Rule::ExclusiveMin(bound) => format!("exclusive_min = {bound}"),
        Rule::ExclusiveMax(bound) => format!("exclusive_max = {bound}"),
        Rule::MultipleOf(divisor) => format!("multiple_of = {divisor}"),
        Rule::Lowercase => r#"pattern = "^[a-z]+$""#.to_owned(),
        Rule::Ipv4 => r#"format = "ipv4""#.to_owned(),
        Rule::Values(values) => format!("values = {values}"),
        Rule::Unique => "unique".to_owned(),
        Rule::Each(inner) => format!("each({})", rules(inner)),
        Rule::Keys(inner) => format!("keys({})", rules(inner)),
    });
    Vec::from_iter(written).join(", ")
}
