//! Where reading starts: the fast path first, and then the reference decoder.
//!
//! Nothing here is generic, so it is compiled once and not for each tool.

use serde_json::{Map, Value};

use super::Mode;
use super::fast::{self, Cursor, Walk};
use super::input::{FastRoute, Input, Slot};
use super::json::Json;
use super::reference::{Decoder, Log};
use crate::limits;
use crate::report::{InvalidArguments, Location, Origin, Problem, Problems, Violation};
use crate::shape::{Construction, Shape};

/// Which decoders may read a value. Only tests leave one out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Decoders {
    /// The fast path, and where that gives up, the reference decoder.
    Both,
    /// The reference decoder alone.
    Reference,
}

/// A call's arguments, as they reached an entry point.
pub(crate) enum Arguments<'a> {
    Text(&'a str),
    Value(&'a Value),
}

/// What a whole call is read as.
pub(crate) struct Root {
    /// The tool's name, for errors.
    pub(crate) name: &'static str,
    pub(crate) shape: &'static Shape,
    pub(crate) mode: Mode,
}

impl Root {
    pub(crate) fn read_text(
        &self,
        text: &str,
        slot: &mut dyn Slot,
    ) -> Result<(), InvalidArguments> {
        let cursor = Cursor::new(text);
        if text.len() <= limits::TEXT_BYTES
            && self.read_fast(&mut &cursor, slot)
            && cursor.is_at_end()
        {
            return Ok(());
        }
        self.read_by_reference(Arguments::Text(text), slot)
    }

    pub(crate) fn read_value(
        &self,
        mut value: &Value,
        slot: &mut dyn Slot,
    ) -> Result<(), InvalidArguments> {
        if self.read_fast(&mut value, slot) {
            return Ok(());
        }
        self.read_by_reference(Arguments::Value(value), slot)
    }

    pub(crate) fn read_owned(
        &self,
        mut value: Value,
        slot: &mut dyn Slot,
    ) -> Result<(), InvalidArguments> {
        if value.is_null() {
            value = Map::new().into();
        }
        if fast::is_movable(&value, self.shape, self.mode) {
            assert!(self.read_fast(&mut value, slot), "the fast path reads what it has checked");
            return Ok(());
        }
        self.read_value(&value, slot).inspect_err(|_| dismantle(value))
    }

    #[inline]
    fn read_fast(&self, source: &mut impl FastRoute, slot: &mut dyn Slot) -> bool {
        self.shape.construction != Construction::Custom
            && slot.fill(&mut source.input(self.shape, Walk::root(self.mode))).is_some()
    }

    #[inline(never)]
    pub(crate) fn read_by_reference(
        &self,
        arguments: Arguments<'_>,
        slot: &mut dyn Slot,
    ) -> Result<(), InvalidArguments> {
        let log = Log::default();
        let read = parse(arguments).map(|json| {
            let decoder = Decoder::root(&json, self.shape, self.mode, Origin::Call, &log);
            decoder
                .repaired(&mut |call| slot.fill(&mut Input::reference(call)))
                .and_then(|()| decoder.finish())
        });
        let mut problems = log.into_problems();
        match read {
            Ok(Some(())) if problems.is_empty() => return Ok(()),
            Ok(_) => {}
            Err(violation) => {
                problems.add(Problem::new(&Location::root(self.shape), Origin::Call, violation))
            }
        }
        Err(InvalidArguments::new(self.name, problems))
    }
}

/// Blank text and null mean `{}`.
fn parse(arguments: Arguments<'_>) -> Result<Json<'_>, Violation<'static>> {
    let json = match arguments {
        Arguments::Value(value) => Json::from_value(value, 0),
        Arguments::Text(text) if text.len() > limits::TEXT_BYTES => {
            return Err(Violation::TooLarge);
        }
        Arguments::Text(text) => match text.strip_prefix('\u{feff}').unwrap_or(text) {
            blank if blank.trim_matches([' ', '\t', '\r', '\n']).is_empty() => Json::Null,
            text => Json::from_text(text, 0)?,
        },
    };
    Ok(if let Json::Null = json { Json::Object(Box::default(), Default::default()) } else { json })
}

/// Frees a value that may be too deep for its own destructor, which recurses.
#[cold]
fn dismantle(value: Value) {
    let mut pending = vec![value];
    let is_nested = |value: &Value| value.is_array() || value.is_object();
    while let Some(value) = pending.pop() {
        match value {
            Value::Array(items) => pending.extend(items.into_iter().filter(is_nested)),
            Value::Object(members) => pending.extend(members.into_values().filter(is_nested)),
            _ => {}
        }
    }
}

/// Checks a result, in which nothing is forgiven.
pub(crate) fn check_result(
    value: &Value,
    shape: &'static Shape,
    decoders: Decoders,
) -> Result<(), Problems> {
    if decoders == Decoders::Both && fast::is_valid(value, shape) {
        return Ok(());
    }
    let (json, log) = (Json::from_value(value, 0), Log::default());
    let checked = Decoder::root(&json, shape, Mode::Exact, Origin::Result, &log).check();
    let problems = log.into_problems();
    if checked.is_some() && problems.is_empty() { Ok(()) } else { Err(problems) }
}
