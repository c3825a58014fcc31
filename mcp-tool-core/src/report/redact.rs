//! Taking secrets out of a message that the author wrote.

use serde_json::{Number, Value};

use super::location::{Location, Step};
use super::path::Path;
use super::secrets::{Secrets, names_credential};
use crate::number::Numeral;
use crate::text::{HASH_SEED, hash};

/// What stands in for a message that cannot be made safe.
const WITHHELD: &str = "not valid";

/// A sensitive value that the server filled in, so that it is not to be found in the call.
pub(crate) struct UnsentSecret {
    place: Place,
    /// The ways in which it may be printed, or `None` if its type does not tell.
    spellings: Option<Vec<String>>,
}

/// A path, and a hash of each map key on it, since the path leaves out those that are sensitive.
struct Place(Path, Vec<u64>);

impl Place {
    fn of(location: &Location<'_>) -> Self {
        let key_of = |it: &Location<'_>| match it.step {
            Step::Entry(key) | Step::Key(key) => {
                Some(hash(HASH_SEED, &key.as_bytes()[..key.len().min(256)]))
            }
            _ => None,
        };
        Self(Path::of(location), location.ancestors().filter_map(key_of).collect())
    }

    fn encloses(&self, inner: &Self) -> bool {
        self.0.encloses(&inner.0) && inner.1.ends_with(&self.1)
    }
}

impl UnsentSecret {
    /// A value that is sensitive as a whole.
    pub(crate) fn new(location: &Location<'_>, value: Option<Value>) -> Self {
        let mut everything = Secrets::default();
        everything.everything = true;
        Self {
            place: Place::of(location),
            spellings: value.map(|value| everything.spellings(&value)),
        }
    }
}

impl Secrets {
    /// The sensitive parts, if there can be any, of a value that the server filled in.
    pub(crate) fn unsent(
        &self,
        location: &Location<'_>,
        value: &dyn Fn() -> Option<Value>,
    ) -> Option<UnsentSecret> {
        self.are_declared().then(|| UnsentSecret {
            place: Place::of(location),
            spellings: value().map(|value| self.spellings(&value)),
        })
    }

    /// `message` less every secret of the value at `location`.
    ///
    /// `values` are the forms that the value has had, with `None` for one that cannot be told.
    pub(crate) fn redact(
        &self,
        message: String,
        location: &Location<'_>,
        values: &[Option<Value>],
        unsent: &[UnsentSecret],
    ) -> String {
        let place = Place::of(location);
        let sent = values.iter().map(|value| value.as_ref().map(|value| self.spellings(value)));
        let unsent =
            unsent.iter().filter(|it| place.encloses(&it.place)).map(|it| it.spellings.clone());
        let found: Option<Vec<_>> = sent.chain(unsent).collect();
        found.and_then(|found| hide(message, found.concat())).unwrap_or_else(|| WITHHELD.to_owned())
    }

    fn spellings(&self, value: &Value) -> Vec<String> {
        let mut found = Vec::new();
        self.gather(value, self.everything, &mut found);
        found
    }

    fn gather(&self, value: &Value, is_secret: bool, found: &mut Vec<String>) {
        match value {
            Value::Array(items) => {
                items.iter().for_each(|item| self.gather(item, is_secret, found))
            }
            Value::Object(members) => {
                for (key, member) in members {
                    if is_secret && !self.declared.contains(&key.as_str()) {
                        found.extend(string_spellings(key));
                    }
                    let marks = self.keys.contains(&key.as_str()) || names_credential(key);
                    self.gather(member, is_secret || marks, found);
                }
            }
            Value::String(text) if is_secret => found.extend(string_spellings(text)),
            Value::Number(number) if is_secret => found.extend(number_spellings(number)),
            _ => {}
        }
    }
}

/// `None` if the message would still give a secret away.
fn hide(mut message: String, mut secrets: Vec<String>) -> Option<String> {
    secrets.retain(|secret| !secret.is_empty());
    // Longest first, or hiding one that is part of another would leave the rest of that.
    secrets.sort_unstable_by(|a, b| b.len().cmp(&a.len()).then_with(|| a.cmp(b)));
    secrets.dedup();
    // Blanks in the middle of words would spell out a very short one.
    let is_telling = |secret: &String| secret.len() < 4 && message.contains(secret);
    if secrets.len() > 128 || secrets.iter().any(is_telling) {
        return None;
    }
    for secret in secrets {
        message = message.replace(&secret, "\0");
    }
    Some(message.replace('\0', "[hidden]"))
}

/// As `{}`, `{:?}` and JSON write it, and in the lower case that a parsed UUID or host takes on.
fn string_spellings(text: &str) -> [String; 4] {
    let unquoted = |quoted: String| quoted[1..quoted.len() - 1].to_owned();
    let json = Value::from(text).to_string();
    [text.to_owned(), unquoted(format!("{text:?}")), unquoted(json), text.to_ascii_lowercase()]
}

/// As JSON writes it, and as `{}` and `{:?}` do for each type that it may have been read into.
fn number_spellings(number: &Number) -> [String; 5] {
    let double = Numeral::Parsed(number).value().to_f64();
    let single = double as f32;
    [
        number.to_string(),
        format!("{double}"),
        format!("{double:?}"),
        format!("{single}"),
        format!("{single:?}"),
    ]
}
