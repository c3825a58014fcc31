//! From a schema to a Rust type: the functions that call one another, as schemas nest.

use quote::quote;
use serde_json::json;

use super::attempt::{Attempt, refuse};
use super::choices::{Choices, branch_description, integers, tag_value, variant, variant_name};
use super::importer::Importer;
use super::model::{Body, Field, ItemId, Ruled, Tagging, Type};
use super::scalars;
use super::site::Site;
use crate::schema::{Count, JsonType, Node};

impl Importer {
    /// The type for any schema.
    pub fn ruled(&mut self, node: &Node, site: &Site) -> Attempt<Ruled> {
        // A large definition may have many uses, so it is read just once.
        let usage = node.bare_reference().map(|reference| (reference, site.side));
        if let Some(known) = usage.and_then(|usage| self.referenced.get(&usage)) {
            return Ok(known.clone());
        }
        let ruled = self.choose(node, site)?;
        if let Some(usage) = usage
            && !ruled.ty.items().is_empty()
        {
            self.referenced.insert(usage, ruled.clone());
        }
        Ok(ruled)
    }

    fn choose(&mut self, node: &Node, site: &Site) -> Attempt<Ruled> {
        let choices = Choices::of(node)?;
        if site.has_header(node) && !choices.can_hold_headers(node) {
            return refuse("a header in a union, or in a value that may be null");
        }
        let mut ruled = match (choices.count(), &choices.others[..]) {
            _ if choices.is_anything => return Ok(Type::Any.into()),
            (0, _) if choices.nullable => return Ok(Type::Null.into()),
            (0, _) => return refuse("a schema that nothing matches"),
            (1, [only]) if choices.nullable => {
                self.alternative(only, &Site { allows_headers: false, ..site.clone() })?
            }
            (1, [only]) => self.alternative(only, site)?,
            (1, _) if choices.strings.is_empty() => integers(&choices.integers),
            (1, _) => self.strings(&choices, node, site)?,
            _ => {
                let site = Site { allows_headers: false, ..site.clone() };
                Type::Item(self.item(node, &site, |this, site| this.union(&choices, node, site))?)
                    .into()
            }
        };
        if choices.nullable && !matches!(ruled.ty, Type::Any) {
            ruled.ty = Type::Nullable(ruled.ty.into());
        }
        Ok(ruled)
    }

    /// The type for one alternative: a node with no union left in it.
    fn alternative(&mut self, node: &Node, site: &Site) -> Attempt<Ruled> {
        let kind = self.checked_kind(node)?;
        match kind {
            None => Ok(Type::Any.into()),
            Some(JsonType::Null) => Ok(Type::Null.into()),
            Some(JsonType::Boolean) => Ok(Type::Primitive("bool").into()),
            Some(JsonType::String) => {
                Ok(Ruled { ty: Type::Primitive("String"), rules: self.string_rules(node, site)? })
            }
            Some(JsonType::Integer | JsonType::Number) => scalars::number(node),
            Some(JsonType::Object)
                if !node.property_names().is_empty()
                    || !node.required().is_empty()
                    || node.other_properties().is_nothing() =>
            {
                Ok(Type::Item(self.structure(node, site)?).into())
            }
            Some(JsonType::Object | JsonType::Array) if self.open.contains(&node.identity()) => {
                refuse("a collection that holds itself")
            }
            Some(kind) => {
                self.open.push(node.identity());
                let collection = if kind == JsonType::Array {
                    self.array(node, site)
                } else {
                    self.map(node, site)
                };
                self.open.pop();
                collection
            }
        }
    }

    fn array(&mut self, node: &Node, site: &Site) -> Attempt<Ruled> {
        let (length, count) = (node.tuple_length(), node.count(JsonType::Array));
        if length > 0 {
            let is_closed = node.other_items().is_nothing() || count.max == Some(length as u64);
            let members =
                (0..length).map(|at| self.ruled(&node.item(at), &site.element(&format!("[{at}]"))));
            let members = members.collect::<Attempt<Vec<_>>>()?;
            let is_plain =
                members.iter().all(|member| member.rules.is_empty()) && !node.is("uniqueItems");
            if !is_closed
                || count.min != length as u64
                || count.max.is_some_and(|max| max < count.min)
                || !is_plain
                || length > 12
            {
                return refuse("leading items that are not a plain tuple");
            }
            return Ok(Type::Tuple(members.into_iter().map(|member| member.ty).collect()).into());
        }
        let items = self.ruled(&node.other_items(), &site.element("[]"))?;
        let mut rules = scalars::size_rules(count)?;
        rules.extend(node.is("uniqueItems").then(|| quote!(unique)));
        rules.extend(nested(quote!(each), &items.rules));
        Ok(Ruled { ty: Type::List(items.ty.into()), rules })
    }

    fn map(&mut self, node: &Node, site: &Site) -> Attempt<Ruled> {
        let values = self.ruled(&node.other_properties(), &site.element(".*"))?;
        let keys = node.child(node.all("propertyNames")).narrowed_to(JsonType::String);
        if keys.literals().is_some() || keys.branches().is_some() || keys.is_nothing() {
            return refuse("`propertyNames`");
        }
        self.checked_kind(&keys)?;
        let mut rules = scalars::size_rules(node.count(JsonType::Object))?;
        rules.extend(nested(quote!(keys), &self.string_rules(&keys, site)?));
        rules.extend(nested(quote!(each), &values.rules));
        Ok(Ruled { ty: Type::Map(values.ty.into()), rules })
    }

    pub fn structure(&mut self, object: &Node, site: &Site) -> Attempt<ItemId> {
        // An object that is reached through a `$ref` has no headers, whatever the target has.
        let site = &Site { allows_headers: site.has_header(object), ..site.clone() };
        self.item(object, site, |this, site| {
            let fields = this.fields(object, site, None)?;
            let takes_others = fields.iter().any(|field| field.key.is_none());
            this.mark_open(
                site,
                this.faithful && !takes_others && object.other_properties().is_anything(),
            );
            Ok(Body::Struct(fields))
        })
    }

    /// The fields for the properties of `object`, but for its `tag`.
    fn fields(&mut self, object: &Node, site: &Site, tag: Option<&str>) -> Attempt<Vec<Field>> {
        let (declared, required, others) =
            (object.property_names(), object.required(), object.other_properties());
        if object.count(JsonType::Object) != (Count { min: 0, max: None }) {
            return refuse("a limit on the number of keys");
        } else if object.all("propertyNames").any(|names| *names != json!({ "type": "string" })) {
            return refuse("`propertyNames`");
        }
        let is_free_form = others.is_anything()
            && declared.is_empty()
            && object.get("additionalProperties").is_some();
        let is_closed =
            others.is_nothing() || others.is_anything() && !self.faithful && !is_free_form;
        if is_closed && !others.is_nothing() {
            self.notes.add(
                "objects that allowed undeclared keys are now closed; --faithful keeps them open",
                "",
            );
        }

        let mut fields = Vec::new();
        for key in declared.union(&required).filter(|key| Some(**key) != tag) {
            let (property, mut site) = (object.property(key), site.property(key));
            site.allows_headers &=
                object.parts().first().is_some_and(|it| it["properties"].get(key).is_some());
            if property.is_nothing() && is_closed && !required.contains(key) {
                self.notes.add(
                    "a property that allows no value is left out, so it is refused all the same",
                    &site.path,
                );
            } else {
                let earlier = std::mem::take(&mut self.reminders);
                let field = self.field(key, &property, required.contains(key), &site);
                let reminders = std::mem::replace(&mut self.reminders, earlier);
                fields
                    .push_mut(field?)
                    .words
                    .comments
                    .extend(reminders.into_iter().collect::<indexmap::IndexSet<_>>());
            }
        }
        if is_free_form || !(others.is_anything() || others.is_nothing()) {
            fields.push(Field::new(
                None,
                self.map(object, &Site { wish: "Extra".to_owned(), ..site.clone() })?,
            ));
        }
        Ok(fields)
    }

    fn field(&mut self, key: &str, node: &Node, required: bool, site: &Site) -> Attempt<Field> {
        match self.attempt(|this| this.ruled(node, site)) {
            Ok(value) => Ok(self.typed_field(key, node, value, required, site)),
            Err(reason) => {
                let value = self.hand_written_field(key, node, site, reason)?;
                let words = self.words(node, &value.ty);
                Ok(Field { required, words, ..Field::new(Some(key), value) })
            }
        }
    }

    pub fn union(&mut self, choices: &Choices, node: &Node, site: &Site) -> Attempt<Body> {
        let is_open = |object: &Node| self.faithful && object.other_properties().is_anything();
        let open_variants = choices.others.iter().filter(|it| is_open(it)).count();
        if let Some(tag) =
            choices.tag().filter(|_| open_variants == 0 || open_variants == choices.others.len())
        {
            let mut variants = Vec::new();
            for object in &choices.others {
                self.checked_kind(object)?;
                let fields = Body::Struct(self.fields(object, site, Some(tag))?);
                variants.push(variant(
                    tag_value(object, tag).unwrap_or_default(),
                    branch_description(object, node),
                    fields,
                ));
            }
            self.mark_open(site, open_variants > 0);
            return Ok(Body::Enum(Tagging::Internal(tag.to_owned()), variants));
        }

        // The first variant that fits is taken, so the narrow ones come first.
        let mut variants = Vec::new();
        if !choices.strings.is_empty() {
            let site = Site { wish: format!("{}Name", site.wish), ..site.clone() };
            variants.push(variant(
                "Named",
                None,
                Body::Newtype(self.strings(choices, node, &site)?),
            ));
        }
        if !choices.integers.is_empty() {
            variants.push(variant("Numbered", None, Body::Newtype(integers(&choices.integers))));
        }
        for alternative in &choices.others {
            let key = variant_name(alternative);
            let inner = self.alternative(
                alternative,
                &Site { wish: format!("{}{key}", site.wish), ..site.clone() },
            )?;
            variants.push(variant(
                &key,
                branch_description(alternative, node),
                Body::Newtype(inner),
            ));
        }
        Ok(Body::Enum(Tagging::Untagged, variants))
    }
}

/// `each(..)` or `keys(..)`, unless there is nothing to put in it.
fn nested(
    name: proc_macro2::TokenStream,
    rules: &[proc_macro2::TokenStream],
) -> Option<proc_macro2::TokenStream> {
    (!rules.is_empty()).then(|| quote!(#name(#(#rules),*)))
}
