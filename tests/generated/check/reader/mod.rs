//! `docs/checking.md` as a slow, plain program: what a call must give, worked out from the model.
//!
//! It also says where the docs let jsonschema or serde disagree. Anywhere else they judge the model
//! as well as the library.

mod named;
mod object;
mod repairs;
mod rules;

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use crate::author::picky;
use crate::datum::Datum;
use crate::types::model::{Family, Mode, Rule, Ty};

pub type Verdict = Result<Reading, Refusal>;

#[derive(Clone)]
pub struct Reading {
    pub datum: Datum,
    /// The value with nothing left to forgive. The schema must accept it.
    pub for_schema: Value,
    /// The same, but with its aliases, our defaults filled in, and `5.0` as `5`.
    pub for_serde: Value,
    /// Why serde may read `for_serde` in another way.
    pub unlike_serde: Option<&'static str>,
}

/// Who else is certain to refuse the value.
#[derive(Clone, Copy)]
pub struct Refusal {
    pub by_schema: bool,
    pub by_serde: bool,
}

const BY_ALL: Refusal = Refusal { by_schema: true, by_serde: true };
/// A rule, a stray key, or a spelling that serde is easier about.
const BY_SCHEMA: Refusal = Refusal { by_schema: true, by_serde: false };
/// The Rust type cannot hold it, or serde code refuses it.
const BY_SERDE: Refusal = Refusal { by_schema: false, by_serde: true };
/// `validate`, or what merging an enum hides from the schema.
const BY_US: Refusal = Refusal { by_schema: false, by_serde: false };

impl Refusal {
    /// For a value with both faults.
    fn and(self, other: Self) -> Self {
        Self {
            by_schema: self.by_schema | other.by_schema,
            by_serde: self.by_serde | other.by_serde,
        }
    }

    /// For a value that could have been either of two things.
    fn or(self, other: Self) -> Self {
        Self {
            by_schema: self.by_schema & other.by_schema,
            by_serde: self.by_serde & other.by_serde,
        }
    }
}

impl Reading {
    fn of(datum: Datum, value: &Value) -> Self {
        Self { datum, for_schema: value.clone(), for_serde: value.clone(), unlike_serde: None }
    }

    fn map(self, change: impl FnOnce(Datum) -> Datum) -> Self {
        Self { datum: change(self.datum), ..self }
    }

    fn sequence(items: Vec<Self>, collect: impl FnOnce(Vec<Datum>) -> Datum) -> Self {
        Self {
            for_schema: items.iter().map(|item| item.for_schema.clone()).collect(),
            for_serde: items.iter().map(|item| item.for_serde.clone()).collect(),
            unlike_serde: items.iter().find_map(|item| item.unlike_serde),
            datum: collect(items.into_iter().map(|item| item.datum).collect()),
        }
    }
}

/// Every reading, or all that is wrong with them.
fn all(verdicts: impl Iterator<Item = Verdict>) -> Result<Vec<Reading>, Refusal> {
    let verdicts: Vec<_> = verdicts.collect();
    match verdicts.iter().filter_map(|it| it.as_ref().err().copied()).reduce(Refusal::and) {
        Some(refusal) => Err(refusal),
        None => verdicts.into_iter().collect(),
    }
}

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    family: &'a Family,
    /// How much is forgiven, aliases apart.
    mode: Mode,
    takes_aliases: bool,
    /// Unset to ask only whether a value fits its schema.
    runs_code: bool,
    /// Whether serde would have copied the value aside before reading it.
    is_buffered: bool,
}

impl<'a> Reader<'a> {
    pub fn new(family: &'a Family, mode: Mode) -> Self {
        let takes_aliases = mode != Mode::Exact;
        Self { family, mode, takes_aliases, runs_code: true, is_buffered: false }
    }

    pub fn call(self, arguments: &Value) -> Verdict {
        let mut arguments = self.repaired(&Ty::Named(0), arguments);
        match &mut arguments {
            Value::Null => arguments = json!({}),
            Value::Object(members) if self.mode != Mode::Exact => {
                members.retain(|key, _| key != "wait_for_previous");
            }
            _ => {}
        }
        self.merged(&Ty::Named(0), &arguments)
    }

    pub fn fits(self, ty: &Ty, rules: &[Rule], value: &Value) -> bool {
        let reading = Self { runs_code: false, ..self }.read(ty, value);
        reading.and_then(|reading| self.check(rules, reading)).is_ok()
    }

    fn buffered(self) -> Self {
        Self { is_buffered: true, ..self }
    }

    /// Reads a field, an item or an entry.
    fn child(self, ty: &Ty, value: &Value) -> Verdict {
        self.read(ty, &self.repaired(ty, value))
    }

    /// Runs the author's check, which `refusal` is the failure of.
    fn author(self, applies: bool, refusal: Refusal, reading: Reading) -> Verdict {
        match applies && self.runs_code && picky(&reading.datum).is_err() {
            true if reading.unlike_serde.is_some() => Err(BY_US),
            true => Err(refusal),
            false => Ok(reading),
        }
    }

    fn read(self, ty: &Ty, value: &Value) -> Verdict {
        let leaf = |datum| Ok(Reading::of(datum, value));
        let float = || value.as_f64().unwrap();
        match (ty, value) {
            (Ty::Value, _) => leaf(Datum::shown(value)),
            (Ty::Unit, Value::Null) => leaf(Datum::shown(&())),
            (Ty::Unit, Value::Array(_) | Value::Object(_)) => Err(BY_SCHEMA),
            (Ty::Bool, Value::Bool(truth)) => leaf(Datum::shown(truth)),
            (Ty::Integer(_, min, max), Value::Number(_)) => rules::integer(value, *min, *max),
            (Ty::F64, Value::Number(_)) => leaf(Datum::shown(&float())),
            (Ty::F32, Value::Number(_)) if (float() as f32).is_infinite() => Err(BY_US),
            (Ty::F32, Value::Number(_)) => leaf(Datum::shown(&(float() as f32))),
            (Ty::String, Value::String(text)) => leaf(Datum::String(text.clone())),
            (Ty::Char, Value::String(text)) => leaf(Datum::Char(text.parse().or(Err(BY_ALL))?)),
            (Ty::Option(_), Value::Null) => leaf(Datum::option(None)),
            (Ty::Option(inner), _) => {
                Ok(self.read(inner, value)?.map(|it| Datum::option(Some(it))))
            }
            (Ty::Boxed(inner) | Ty::Parameter(inner), _) => self.read(inner, value),
            (Ty::Foreign(wire), _) => {
                let wrap = |inner| Datum::Variant(0, "Foreign".to_owned(), vec![inner]);
                self.author(true, BY_SERDE, self.read(wire, value)?.map(wrap))
            }
            (Ty::Array(_, length), Value::Array(items)) if items.len() != *length => Err(BY_ALL),
            (Ty::List(_, item) | Ty::Array(item, _), Value::Array(items)) => Ok(Reading::sequence(
                all(items.iter().map(|it| self.child(item, it)))?,
                Datum::List,
            )),
            (Ty::Set(item), Value::Array(items)) => {
                let items = all(items.iter().map(|it| self.child(item, it)))?;
                let set = Reading::sequence(items, |items| Datum::Set(BTreeSet::from_iter(items)));
                self.check(&[Rule::Unique], set)
            }
            (Ty::Tuple(types), Value::Array(items)) if items.len() == types.len() => {
                let items = all(types.iter().zip(items).map(|(ty, item)| self.child(ty, item)))?;
                Ok(Reading::sequence(items, |items| Datum::Variant(0, String::new(), items)))
            }
            (Ty::Map(key, item), Value::Object(members)) => self.entries(key, item, members),
            (Ty::Named(id), _) => self.named(*id, value),
            _ => Err(BY_ALL),
        }
    }

    fn entries(self, key: &Ty, item: &Ty, members: &Map<String, Value>) -> Verdict {
        let pairs =
            members.iter().flat_map(|(name, it)| [self.key(key, name), self.child(item, it)]);
        let pairs = all(pairs)?;
        let (mut entries, mut reading) =
            (BTreeMap::new(), Reading::of(Datum::shown(&()), &json!({})));
        for pair in pairs.chunks(2) {
            let (key, item) = (&pair[0], &pair[1]);
            // A key and its alias name one entry.
            if entries.insert(key.datum.clone(), item.datum.clone()).is_some() {
                return Err(BY_SCHEMA);
            }
            reading.for_schema[key.for_schema.as_str().unwrap()] = item.for_schema.clone();
            reading.for_serde[key.for_serde.as_str().unwrap()] = item.for_serde.clone();
            reading.unlike_serde = reading.unlike_serde.or(key.unlike_serde).or(item.unlike_serde);
        }
        Ok(reading.map(|_| Datum::Map(entries)))
    }

    fn key(self, ty: &Ty, name: &str) -> Verdict {
        let Ty::Integer(_, min, max) = ty else { return self.read(ty, &json!(name)) };
        let number = name.parse::<i128>().ok().filter(|number| number.to_string() == name);
        match number.ok_or(BY_SCHEMA)? {
            number if !(min..=max).contains(&&number) => Err(BY_SERDE),
            number => Ok(Reading {
                unlike_serde: self
                    .is_buffered
                    .then_some("serde cannot read a buffered integer key"),
                ..Reading::of(Datum::Integer(number), &json!(name))
            }),
        }
    }
}
