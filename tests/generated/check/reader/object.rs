//! An object, and the parts that share its keys.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::named::Constructor;
use super::{BY_ALL, BY_SCHEMA, BY_SERDE, BY_US, Reader, Reading, Refusal, Verdict, all};
use crate::datum::Datum;
use crate::types::model::{Body, Definition, Fallback, Field, Mode, Role, Tagging, Ty, Variant};

#[derive(Default)]
pub struct Object {
    /// The members that no part has taken yet.
    left: Map<String, Value>,
    for_schema: Map<String, Value>,
    for_serde: Map<String, Value>,
    unlike_serde: Option<&'static str>,
    is_open: bool,
    /// How many variants of merged enums declare each key.
    merged_keys: BTreeMap<String, usize>,
    /// Whether a merged enum has a variant that takes undeclared keys.
    is_merged_open: bool,
    /// Whether serde has read a part without taking its keys away from the rest.
    has_leaked: bool,
}

impl Object {
    fn take(&mut self, key: &str) -> Option<Value> {
        let value = self.left.get(key).cloned();
        self.left.retain(|other, _| other != key);
        value
    }

    fn keep(&mut self, (name, sent): (&str, &str), reading: &Reading) {
        self.for_schema.insert(name.to_owned(), reading.for_schema.clone());
        self.for_serde.insert(sent.to_owned(), reading.for_serde.clone());
    }

    /// A merged schema takes under a shared key what any variant does.
    fn under(&self, key: &str, refusal: Refusal) -> Refusal {
        let is_shared = self.merged_keys.get(key).is_some_and(|&variants| variants > 1);
        if is_shared { refusal.or(BY_SERDE) } else { refusal }
    }

    /// And it may not require a key of one variant.
    fn missing(&self, key: &str, refusal: Refusal) -> Refusal {
        if self.merged_keys.contains_key(key) { refusal.or(BY_SERDE) } else { refusal }
    }
}

/// A part's reading. Its JSON goes into the object instead.
fn part(datum: Datum, unlike_serde: Option<&'static str>) -> Reading {
    Reading { unlike_serde, ..Reading::of(datum, &Value::Null) }
}

impl Reader<'_> {
    /// Reads a tool's arguments, where a tagged enum is merged.
    pub(super) fn merged(self, ty: &Ty, value: &Value) -> Verdict {
        self.object(value, |object| self.flattened(ty, object))
    }

    pub(super) fn object(
        self,
        value: &Value,
        read: impl FnOnce(&mut Object) -> Verdict,
    ) -> Verdict {
        let left = value.as_object().ok_or(if value.is_array() { BY_SCHEMA } else { BY_ALL })?;
        let mut object = Object { left: left.clone(), ..Object::default() };
        let verdict = read(&mut object);
        // Only a part that was read to its end has taken all of its keys.
        let reading = verdict?;
        self.other_variants_keys(&mut object)?;
        if !object.left.is_empty() && !object.is_open {
            return Err(if object.is_merged_open { BY_US } else { BY_SCHEMA });
        }
        object.for_serde.extend(object.left);
        Ok(Reading {
            for_schema: object.for_schema.into(),
            for_serde: object.for_serde.into(),
            unlike_serde: reading.unlike_serde.or(object.unlike_serde),
            datum: reading.datum,
        })
    }

    pub(super) fn stands_for_absent(self, value: &Value) -> bool {
        let is_blank = value.as_str().is_some_and(|text| ["", "null"].contains(&text.trim()));
        self.mode >= Mode::Default && value.is_null() || self.mode == Mode::Lenient && is_blank
    }

    fn other_variants_keys(self, object: &mut Object) -> Result<(), Refusal> {
        let keys = &object.merged_keys;
        object.left.retain(|key, value| !(keys.contains_key(key) && self.stands_for_absent(value)));
        if object.left.keys().any(|key| keys.contains_key(key)) { Err(BY_US) } else { Ok(()) }
    }

    fn flattened(self, ty: &Ty, object: &mut Object) -> Verdict {
        let id = match ty {
            Ty::Named(id) => *id,
            Ty::Boxed(inner) => return self.flattened(inner, object),
            _ => return self.collect(ty, object),
        };
        let definition = &self.family.definitions[id];
        let reading = match &definition.body {
            Body::Enum(
                tagging @ (Tagging::Internal(tag) | Tagging::Adjacent(tag, _)),
                variants,
            ) => {
                self.note_merged(ty, object);
                let sent = object.left.get(tag).and_then(Value::as_str).unwrap_or_default();
                let chosen = variants.iter().position(|it| self.is_tag_of(definition, it, sent));
                // With no variant of that name, the first one says why not.
                let rank = chosen.unwrap_or(0);
                self.tagged(definition, tagging, (rank, &variants[rank]), object)
            }
            Body::Struct(fields) => self.fields(definition, (0, &format!("T{id}")), fields, object),
            _ => unreachable!("only objects are flattened"),
        };
        object.has_leaked |= matches!(definition.body, Body::Enum(Tagging::Internal(_), _))
            || definition.members().iter().any(|field| field.is_part());
        self.finish(definition, reading?)
    }

    fn note_merged(self, union: &Ty, object: &mut Object) {
        // An enum within a merged variant has been counted with it.
        if self.family.keys(union).iter().all(|key| !object.merged_keys.contains_key(*key)) {
            for key in self.family.keys(union) {
                *object.merged_keys.entry(key.to_owned()).or_default() += 1;
            }
        }
        object.is_merged_open |= self.family.parts(union).iter().any(|part| match part {
            Ty::Named(id) => self.family.definitions[*id].is_open,
            _ => true,
        });
    }

    /// Gives a flattened map the keys that are left.
    fn collect(self, map: &Ty, object: &mut Object) -> Verdict {
        self.other_variants_keys(object)?;
        let verdict = self.read(map, &std::mem::take(&mut object.left).into());
        let reading =
            verdict.map_err(|it| if object.is_merged_open { it.or(BY_SERDE) } else { it })?;
        object.for_schema.extend(reading.for_schema.as_object().unwrap().clone());
        object.for_serde.extend(reading.for_serde.as_object().unwrap().clone());
        let leak = object.has_leaked.then_some("serde gives a flattened map another part's keys");
        Ok(part(reading.datum, reading.unlike_serde.or(leak)))
    }

    fn is_tag_of(self, definition: &Definition, variant: &Variant, sent: &str) -> bool {
        let Body::Enum(_, variants) = &definition.body else { return false };
        let names = variants.iter().filter(|it| !it.is_untagged).map(|it| &*it.name.wire);
        self.answers_to(&variant.name, sent)
            || self.mode == Mode::Lenient
                && !variants.iter().any(|it| !it.is_untagged && self.answers_to(&it.name, sent))
                && super::repairs::in_any_case(sent, names.collect()) == Some(&variant.name.wire)
    }

    pub(super) fn tagged(
        self,
        definition: &Definition,
        tagging: &Tagging,
        (rank, variant): (usize, &Variant),
        object: &mut Object,
    ) -> Verdict {
        let (Tagging::Internal(tag) | Tagging::Adjacent(tag, _)) = tagging else { unreachable!() };
        let sent = object.take(tag).ok_or(object.missing(tag, BY_ALL))?;
        // Serde also takes a variant's number, or `{"name": null}`.
        let text = sent.as_str().ok_or(object.under(tag, BY_SCHEMA))?;
        if !self.is_tag_of(definition, variant, text) {
            return Err(object.under(tag, BY_ALL));
        }
        let sent =
            if self.answers_to(&variant.name, text) { sent } else { json!(variant.name.wire) };
        object.for_schema.insert(tag.clone(), json!(variant.name.wire));
        object.for_serde.insert(tag.clone(), sent);
        object.is_open |= definition.is_open;
        let (reader, ident) = (self.buffered(), &variant.name.ident);
        let build = |fields| Datum::Variant(rank, ident.clone(), fields);
        match (tagging, &variant.body) {
            (Tagging::Adjacent(_, key), Body::Unit) => {
                if object.is_open && object.left.contains_key(key) {
                    object.unlike_serde = Some("serde reads a key that we drop");
                }
                Ok(part(build(Vec::new()), None))
            }
            (Tagging::Adjacent(_, key), _) => {
                let content = object.take(key).ok_or(object.missing(key, BY_SCHEMA))?;
                let verdict = reader.keyed_content(definition, (rank, variant), &content);
                let reading = verdict.map_err(|refusal| object.under(key, refusal))?;
                object.keep((key, key), &reading);
                Ok(reading)
            }
            (_, Body::Struct(fields)) => reader.fields(definition, (rank, ident), fields, object),
            (_, Body::Newtype(field)) => {
                Ok(reader.flattened(&field.ty, object)?.map(|inner| build(vec![inner])))
            }
            _ => Ok(part(build(Vec::new()), None)),
        }
    }

    pub(super) fn fields(
        self,
        definition: &Definition,
        (rank, name): Constructor<'_>,
        fields: &[Field],
        object: &mut Object,
    ) -> Verdict {
        object.is_open |= definition.is_open;
        // Keyed fields come first, so that a map collects only what is left.
        let keyed =
            |field: &Field| (!field.is_part()).then(|| self.field(definition, field, object));
        let keyed: Vec<_> = fields.iter().map(keyed).collect();
        let mut has_failed = false;
        let readings = all(fields.iter().zip(keyed).filter_map(|(field, verdict)| {
            // A part that has failed leaves keys behind, which a map must not be judged on.
            if verdict.is_some() || has_failed {
                return verdict;
            }
            let verdict = self.ruled(field, self.buffered().flattened(&field.ty, object));
            has_failed = verdict.is_err();
            Some(verdict)
        }))?;
        let unlike_serde = readings.iter().find_map(|reading| reading.unlike_serde);
        let members = fields
            .iter()
            .zip(readings)
            .map(|(it, read)| Datum::Field(it.name.ident.clone(), read.datum.into()));
        Ok(part(Datum::Variant(rank, name.to_owned(), members.collect()), unlike_serde))
    }

    fn field(self, definition: &Definition, field: &Field, object: &mut Object) -> Verdict {
        if let Role::Skipped(_) = field.role {
            return Ok(part(zero(&field.ty), None));
        }
        let (key, options) = (&*field.name.wire, self.family.options(&field.ty));
        let alias = field.name.alias.as_deref().unwrap_or(key);
        let by_name = object.take(key).map(|value| (key, value));
        if !self.takes_aliases && object.left.contains_key(alias) {
            object.unlike_serde = Some("serde reads a key that we drop");
        }
        let by_alias = self.takes_aliases.then(|| Some((alias, object.take(alias)?))).flatten();
        let (sent, value) = match (by_name, by_alias) {
            (Some(_), Some(_)) => return Err(BY_ALL),
            (Some(member), _) | (_, Some(member)) => member,
            (None, None) => return self.absent(definition, field, object),
        };
        // An `Option` argument takes null only if it says so, or if what it holds does.
        let is_nullable = options > 1 || matches!(field.role, Role::Nullable | Role::Required);
        let is_valid = |value: &Value| match value {
            Value::Null => is_nullable || self.fits(self.family.innermost(&field.ty), &[], value),
            _ => self.fits(&field.ty, &field.rules, value),
        };
        let is_optional = field.fallback.is_some()
            || definition.has_default
            || options > 0 && field.role != Role::Required;
        let means_null = value == "null"
            && (is_nullable || self.admits(self.family.innermost(&field.ty), &Value::Null));
        if is_optional && self.stands_for_absent(&value) && !is_valid(&value) && !means_null {
            return self.absent(definition, field, object);
        }
        let value = if means_null { self.repaired(&field.ty, &value) } else { value };
        let verdict = match value {
            Value::Null if options > 1 => Ok(Reading {
                unlike_serde: Some("null is `Some(None)`"),
                ..Reading::of(Datum::option(Some(Datum::option(None))), &value)
            }),
            Value::Null if options > 0 && !is_valid(&value) => Err(BY_SCHEMA),
            _ => self.child(&field.ty, &value),
        };
        let reading = self.ruled(field, verdict).map_err(|refusal| object.under(key, refusal))?;
        object.keep((key, sent), &reading);
        Ok(reading)
    }

    fn absent(self, definition: &Definition, field: &Field, object: &mut Object) -> Verdict {
        let read = |json: &str| self.read(&field.ty, &serde_json::from_str(json).unwrap());
        let key = &field.name.wire;
        let reading = match &field.fallback {
            Some(Fallback::Published { json, .. }) => self.ruled(field, read(json))?,
            Some(Fallback::Function { json, .. }) => return read(json),
            Some(Fallback::Trait) => return Ok(part(zero(&field.ty), None)),
            None if definition.has_default => return Ok(part(zero(&field.ty), None)),
            None if field.role == Role::Required => return Err(object.missing(key, BY_SCHEMA)),
            None if matches!(field.ty, Ty::Option(_)) => return read("null"),
            // A newtype of an `Option` has that one's schema, so it is optional too.
            None if self.family.options(&field.ty) > 0 => self.ruled(field, read("null"))?,
            None => return Err(object.missing(key, BY_ALL)),
        };
        object.for_serde.insert(key.clone(), reading.for_serde.clone());
        Ok(reading)
    }
}

/// What `Default` gives.
fn zero(ty: &Ty) -> Datum {
    match ty {
        Ty::Bool => Datum::shown(&false),
        Ty::Integer(..) => Datum::Integer(0),
        Ty::String => Datum::String(String::new()),
        Ty::Option(_) => Datum::option(None),
        Ty::List(..) => Datum::List(Vec::new()),
        Ty::Set(_) => Datum::Set([].into()),
        Ty::Map(..) => Datum::Map([].into()),
        _ => unreachable!("only these are given a default"),
    }
}
