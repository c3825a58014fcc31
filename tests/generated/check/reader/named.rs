//! Structs and enums, as whole values.

use serde_json::{Value, json};

use super::{BY_ALL, BY_SCHEMA, BY_SERDE, BY_US, Reader, Reading, Verdict, all};
use crate::datum::Datum;
use crate::types::model::{Body, Code, Definition, Field, Mode, Name, Tagging, Ty, Variant};

/// A variant's position and name, or 0 and a struct's name.
pub type Constructor<'a> = (usize, &'a str);

impl Reader<'_> {
    pub(super) fn named(self, id: usize, value: &Value) -> Verdict {
        let definition = &self.family.definitions[id];
        let reading = match &definition.body {
            Body::Enum(tagging, variants) => self.choose(definition, tagging, variants, value)?,
            body => self.content(definition, (0, &format!("T{id}")), body, value)?,
        };
        self.finish(definition, self.check(&definition.rules, reading)?)
    }

    /// Runs the code that the author wrote for the type as a whole.
    pub(super) fn finish(self, definition: &Definition, mut reading: Reading) -> Verdict {
        if let (Code::Reversing, Datum::Variant(_, _, fields)) =
            (definition.code, &mut reading.datum)
        {
            fields[0] = fields[0].clone().reversed();
        }
        let may_refuse = matches!(definition.code, Code::TryFrom | Code::Refusing);
        self.author(definition.validates, BY_US, self.author(may_refuse, BY_SERDE, reading)?)
    }

    /// Applies a field's own rules to its value.
    pub(super) fn ruled(self, field: &Field, verdict: Verdict) -> Verdict {
        self.author(field.validates, BY_US, self.check(&field.rules, verdict?)?)
    }

    /// Whether `sent` is the name, or an alias that counts.
    pub(super) fn answers_to(self, name: &Name, sent: &str) -> bool {
        name.wire == sent || self.takes_aliases && name.alias.as_deref() == Some(sent)
    }

    /// The fields as they are sent when no tag stands among them.
    pub(super) fn content(
        self,
        definition: &Definition,
        (rank, name): Constructor<'_>,
        body: &Body,
        value: &Value,
    ) -> Verdict {
        let build = |fields| Datum::Variant(rank, name.to_owned(), fields);
        match (body, value) {
            (Body::Unit, _) => Ok(self.read(&Ty::Unit, value)?.map(|_| build(Vec::new()))),
            (Body::Newtype(field), _) => {
                Ok(self.ruled(field, self.read(&field.ty, value))?.map(|it| build(vec![it])))
            }
            (Body::Tuple(fields), Value::Array(items)) if fields.len() == items.len() => {
                let read =
                    |(field, item): (&Field, _)| self.ruled(field, self.child(&field.ty, item));
                Ok(Reading::sequence(all(fields.iter().zip(items).map(read))?, build))
            }
            (Body::Struct(fields), _) => {
                self.object(value, |object| self.fields(definition, (rank, name), fields, object))
            }
            _ => Err(BY_ALL),
        }
    }

    /// The content of a variant that stands under a key.
    pub(super) fn keyed_content(
        self,
        definition: &Definition,
        (rank, variant): (usize, &Variant),
        value: &Value,
    ) -> Verdict {
        let shape = match &variant.body {
            Body::Newtype(field) => &field.ty,
            // Of a tuple or a struct, only the JSON type counts here.
            Body::Tuple(_) => &Ty::Tuple(Vec::new()),
            _ => &Ty::Map(Ty::String.into(), Ty::Unit.into()),
        };
        let value = self.repaired(shape, value);
        self.content(definition, (rank, &variant.name.ident), &variant.body, &value)
    }

    /// The first variant that takes the value, among those that need the least forgiven.
    fn choose(
        self,
        definition: &Definition,
        tagging: &Tagging,
        variants: &[Variant],
        value: &Value,
    ) -> Verdict {
        let by_trial = variants.iter().any(|variant| variant.is_untagged);
        let reader = if by_trial { self.buffered() } else { self };
        let read = |reader: Self, rank: usize, value: &Value| {
            reader.variant(definition, tagging, (rank, &variants[rank]), value)
        };
        let mut refusal = BY_ALL;
        let modes = [Mode::Exact, Mode::Default, Mode::Lenient].into_iter();
        for mode in modes.filter(|&mode| mode == self.mode || by_trial && mode < self.mode) {
            for (rank, variant) in variants.iter().enumerate() {
                let mut reading = match read(Self { mode, ..reader }, rank, value) {
                    Ok(reading) => reading,
                    Err(other) => {
                        refusal = refusal.or(other);
                        continue;
                    }
                };
                let like_serde = Self { mode: Mode::Default, takes_aliases: true, ..reader };
                let may_take = |earlier| {
                    read(like_serde, earlier, &reading.for_serde)
                        .err()
                        .is_none_or(|it| !it.by_serde)
                };
                if variant.is_untagged && (0..rank).any(may_take) {
                    reading.unlike_serde = Some("serde may take an earlier variant");
                }
                return Ok(reading);
            }
        }
        Err(refusal)
    }

    fn variant(
        self,
        definition: &Definition,
        tagging: &Tagging,
        (rank, variant): (usize, &Variant),
        value: &Value,
    ) -> Verdict {
        let Variant { name, body, is_untagged } = variant;
        let is_unit = matches!(body, Body::Unit);
        match (tagging, value) {
            _ if *is_untagged => self.content(definition, (rank, &name.ident), body, value),
            (Tagging::External, Value::String(sent)) if is_unit && self.answers_to(name, sent) => {
                let datum = Datum::Variant(rank, name.ident.clone(), Vec::new());
                Ok(Reading { for_schema: json!(name.wire), ..Reading::of(datum, value) })
            }
            (Tagging::External, Value::Object(members)) if members.len() == 1 => {
                let (sent, content) = members.iter().next().unwrap();
                match (self.answers_to(name, sent), is_unit) {
                    (false, _) => Err(BY_ALL),
                    (true, true) => Err(BY_SCHEMA),
                    (true, false) => {
                        let reading = self.keyed_content(definition, (rank, variant), content)?;
                        Ok(Reading {
                            for_schema: json!({ &name.wire: reading.for_schema }),
                            for_serde: json!({ sent: reading.for_serde }),
                            ..reading
                        })
                    }
                }
            }
            (Tagging::External, _) => Err(BY_ALL),
            _ => self.object(value, |it| self.tagged(definition, tagging, (rank, variant), it)),
        }
    }
}
