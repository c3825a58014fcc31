//! A whole call or result, as each decoder starts on it.

use serde_json::Value;

use super::fast::{self, Source, Walk};
use super::input::{Input, Slot};
use super::json::Json;
use super::reference::{self, Decoder, Log};
use super::route::{Reference, Route};
use super::{Mode, Tolerance};
use crate::limits;
use crate::report::{InvalidArguments, Location, Origin, Problem, Problems, Violation};
use crate::shape::Shape;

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
    Lent(&'a Value),
    Owned(Value),
}

/// What a whole call is read as.
pub(crate) struct Root<'a> {
    /// The tool's name, for errors.
    pub(crate) name: &'a str,
    pub(crate) shape: &'static Shape,
    pub(crate) mode: Mode,
    /// Undeclared arguments to drop: those that the tool's contract names, and those that its server does.
    dropped_keys: [&'a [String]; 2],
}

impl<'a> Root<'a> {
    pub(crate) const fn new(name: &'a str, shape: &'static Shape, mode: Mode) -> Self {
        Self { name, shape, mode, dropped_keys: [&[]; 2] }
    }

    /// The contract's mode comes first, then one that the type states, then the server's.
    #[inline]
    pub(crate) fn forgiving(&self, contract: &'a Tolerance, server: &'a Tolerance) -> Self {
        let stated = Some(self.mode).filter(|mode| *mode != Mode::Default);
        Self {
            mode: contract.mode.or(stated).or(server.mode).unwrap_or_default(),
            dropped_keys: [&contract.dropped_keys, &server.dropped_keys],
            ..*self
        }
    }

    /// The call as the fast path reads it, unless that could not accept it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn fast<'s, R: Route>(&self, call: &'s mut R::Source) -> Option<Input<'s, R>> {
        let walk = Walk::root(self.mode);
        // In the exact mode, the fast path takes every key of a map at the root.
        let mut may_read = self.mode != Mode::Exact || matches!(self.dropped_keys, [[], []]);
        if R::MUST_CHECK {
            may_read &= fast::is_sure_to_be_built(self.shape);
        } else if R::Source::IS_OWNED {
            may_read &= fast::check_to_move(call.parsed()?, self.shape, walk).is_some();
        }
        may_read.then(|| Input::fast(call, self.shape, walk))
    }

    /// Has the reference decoder read the call into `slot`.
    pub(crate) fn fill(
        &self,
        arguments: Arguments<'_>,
        slot: &mut dyn Slot<Reference>,
    ) -> Result<(), InvalidArguments> {
        let filled = self.decode(&arguments, &mut |it| slot.fill(&mut Input::reference(it)));
        if let Arguments::Owned(value) = arguments {
            dismantle(value);
        }
        filled
    }

    fn decode(
        &self,
        arguments: &Arguments<'_>,
        read: &mut reference::Read<'_>,
    ) -> Result<(), InvalidArguments> {
        let log = Log::default();
        let read = parse(arguments, self.shape).map(|json| {
            let decoder = Decoder::root(&json, self.shape, self.mode, Origin::Call, &log)
                .dropping(&self.dropped_keys);
            decoder.repaired(read).and_then(|()| decoder.finish())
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

/// Blank text and null mean `{}`, where an object is due.
fn parse<'a>(arguments: &'a Arguments<'_>, shape: &Shape) -> Result<Json<'a>, Violation<'static>> {
    let json = match arguments {
        Arguments::Lent(value) => Json::from_value(value, 0),
        Arguments::Owned(value) => Json::from_value(value, 0),
        Arguments::Text(text) if text.len() > limits::TEXT_BYTES => {
            return Err(Violation::TooLarge);
        }
        Arguments::Text(text) => match text.strip_prefix('\u{feff}').unwrap_or(text) {
            blank if blank.trim_matches([' ', '\t', '\r', '\n']).is_empty() => Json::Null,
            text => Json::from_text(text, 0)?,
        },
    };
    let is_empty = matches!(json, Json::Null) && shape.is_object();
    Ok(if is_empty { Json::Object(Box::default(), Default::default()) } else { json })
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
