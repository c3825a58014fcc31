//! One real tool, and the routes from its calls to typed values.

use std::hint::black_box;

use jsonschema::json::{JsonText, SerdeJson};
use serde_json::Value;

use crate::contender::{Contender, Role};
use crate::timing::Race;
use crate::{Outcome, validator};

/// The calls of each tool. A contender is timed on all of them in turn.
pub const CALLS: usize = 8;

pub struct Tool {
    /// As `server/tool`.
    pub name: &'static str,
    /// The schema that we publish, which jsonschema checks too.
    pub schema: &'static str,
    pub calls: [&'static str; CALLS],
    pub ours: Decoder,
    pub serde: Decoder,
    pub both: Option<Decoder>,
}

/// Each builds the typed value, drops it, and says whether the call was accepted.
#[derive(Clone, Copy)]
pub struct Decoder {
    pub from_text: fn(&str) -> bool,
    pub from_owned: fn(Value) -> bool,
}

#[derive(Clone, Copy)]
pub enum Input {
    Text,
    Owned,
}

impl Tool {
    pub(super) fn server(&self) -> &'static str {
        self.name.split_once('/').map_or(self.name, |(server, _)| server)
    }

    pub(super) fn race(&self, input: Input) -> Outcome<Race> {
        let schema = serde_json::from_str(self.schema)?;
        let contenders = match input {
            Input::Text => self.text_contenders(&schema),
            Input::Owned => self.owned_contenders(&schema),
        };
        let contenders = contenders.into_iter().collect::<Outcome<_>>()?;
        Ok(Race { workload: self.name, bytes: self.bytes() / CALLS, contenders })
    }

    fn bytes(&self) -> usize {
        self.calls.iter().map(|call| call.len()).sum()
    }

    fn decoders(&self) -> impl Iterator<Item = (&'static str, Role, Decoder)> {
        [("serde", Role::Unchecked, self.serde), ("ours", Role::Ours, self.ours)]
            .into_iter()
            .chain(self.both.map(|both| ("both", Role::Both, both)))
    }

    fn text_contenders(&self, schema: &Value) -> Vec<Outcome<Contender>> {
        let (on_value, on_text) = (validator::<SerdeJson>(schema), validator::<JsonText>(schema));
        let serde = self.serde;
        let jsonschema = [
            self.reading_text("jsonschema", Role::Jsonschema, move |text| {
                serde_json::from_str(text)
                    .is_ok_and(|value| on_value.is_valid(&value) && (serde.from_owned)(value))
            }),
            self.reading_text("jsonschema-text", Role::Jsonschema, move |text| {
                JsonText::parse(text.as_bytes()).is_ok_and(|parsed| on_text.is_valid(parsed.root()))
                    && (serde.from_text)(text)
            }),
        ];
        self.decoders()
            .map(|(name, role, decoder)| self.reading_text(name, role, decoder.from_text))
            .chain(jsonschema)
            .collect()
    }

    fn owned_contenders(&self, schema: &Value) -> Vec<Outcome<Contender>> {
        let (on_value, serde) = (validator::<SerdeJson>(schema), self.serde);
        let jsonschema = self.taking_value("jsonschema", Role::Jsonschema, move |value| {
            on_value.is_valid(&value) && (serde.from_owned)(value)
        });
        let free = |calls: [Value; CALLS]| calls.into_iter().for_each(|call| drop(black_box(call)));
        let floor =
            Contender::consuming("free", Role::Floor, self.calls.map(parse), self.bytes(), free);
        self.decoders()
            .map(|(name, role, decoder)| self.taking_value(name, role, decoder.from_owned))
            .chain([jsonschema, Ok(floor)])
            .collect()
    }

    fn reading_text(
        &self,
        name: &'static str,
        role: Role,
        accepts: impl Fn(&str) -> bool + 'static,
    ) -> Outcome<Contender> {
        self.verify(name, role, &accepts)?;
        let run = move |calls: &[&str; CALLS]| calls.iter().all(|call| accepts(call));
        Ok(Contender::borrowing(name, role, self.calls, run))
    }

    fn taking_value(
        &self,
        name: &'static str,
        role: Role,
        accepts: impl Fn(Value) -> bool + 'static,
    ) -> Outcome<Contender> {
        self.verify(name, role, &|text| accepts(parse(text)))?;
        let run = move |calls: [Value; CALLS]| calls.into_iter().all(&accepts);
        Ok(Contender::consuming(name, role, self.calls.map(parse), self.bytes(), run))
    }

    /// Everyone accepts every call. Only plain serde also takes one with a key that is not declared.
    fn verify(&self, name: &str, role: Role, accepts: &dyn Fn(&str) -> bool) -> Outcome {
        let mut misspelled = parse(self.calls[0]);
        misspelled["no such argument"] = Value::Bool(true);
        let misspelled = misspelled.to_string();
        let good = self.calls.into_iter().map(|call| (call, true));
        for (call, is_accepted) in good.chain([(&*misspelled, role == Role::Unchecked)]) {
            if accepts(call) != is_accepted {
                return Err(format!("{name} misjudges this call of {}: {call}", self.name).into());
            }
        }
        Ok(())
    }
}

fn parse(call: &str) -> Value {
    serde_json::from_str(call).expect("a call is JSON")
}
