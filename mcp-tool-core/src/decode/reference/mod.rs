//! The reference decoder, which defines what is accepted and words every problem.
//!
//! A [`Decoder`] stands at one value of a parsed tree and never changes. It makes a new decoder for
//! each value inside, so nothing has to be saved, restored or skipped. This file reads scalars and
//! arrays. The others add objects, enums, what is forgiven, and the author's own code.

mod author;
mod by_shape;
mod forgive;
mod object;
#[cfg(feature = "raw-schema")]
mod raw;
mod tagged;
mod tolerant;
mod undeclared;
mod unique;
mod untagged;

use std::cell::RefCell;

pub(super) use by_shape::Defaults;
pub(super) use object::Half;

use super::json::{Json, Member};
use super::{Mode, rules};
use crate::limits;
use crate::number::{Num, Numeral};
use crate::report::{Location, Origin, Problem, Problems, Step, UnsentSecret, Violation};
use crate::shape::{BrokenRule, Kind, Shape};

/// What the decoders of one call share.
#[derive(Default)]
pub(super) struct Log {
    problems: RefCell<Problems>,
    /// Sensitive values that the server filled in, and that the author's messages may repeat.
    unsent_secrets: RefCell<Vec<UnsentSecret>>,
    /// The generic types that have been read, and whose hand-written `Deserialize` has yet to run.
    pending_deserialize: RefCell<Vec<&'static str>>,
}

impl Log {
    pub(super) fn into_problems(self) -> Problems {
        self.problems.into_inner()
    }
}

/// Reads one value.
#[derive(Clone, Copy)]
pub(super) struct Decoder<'a> {
    json: &'a Json<'a>,
    location: Location<'a>,
    /// Set where the value is flattened into an object that other fields share. It holds the
    /// members that no field declares, for a flattened map to take.
    flattened: Option<&'a [&'a Member<'a>]>,
    mode: Mode,
    /// Lists of undeclared arguments to drop, besides those that the mode does.
    dropped_keys: &'a [&'a [String]; 2],
    origin: Origin,
    goal: Goal,
    log: &'a Log,
}

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    /// To list every problem.
    Report,
    /// To find out whether there is one. The first ends the trial, and is not recorded.
    Trial,
}

/// Reads a value into wherever the caller keeps it.
pub(super) type Read<'r> = dyn FnMut(&Decoder<'_>) -> Option<()> + 'r;

impl<'a> Decoder<'a> {
    pub(super) fn root(
        json: &'a Json<'a>,
        shape: &'static Shape,
        mode: Mode,
        origin: Origin,
        log: &'a Log,
    ) -> Self {
        let (location, dropped_keys) = (Location::root(shape), &[&[] as &[String]; 2]);
        Self {
            json,
            location,
            flattened: None,
            mode,
            dropped_keys,
            origin,
            goal: Goal::Report,
            log,
        }
    }

    pub(super) fn dropping(self, dropped_keys: &'a [&'a [String]; 2]) -> Self {
        Self { dropped_keys, ..self }
    }

    pub(super) fn shape(&self) -> &'static Shape {
        self.location.shape
    }

    /// The decoder of a field, an item, or a map's key or value.
    fn child(&'a self, json: &'a Json<'a>, shape: &'static Shape, step: Step<'a>) -> Self {
        Self { json, location: self.location.child(shape, step), flattened: None, ..*self }
    }

    /// The decoder of the same value as a variant, or as the definition of its recursive type.
    pub(super) fn narrowed(&'a self, shape: &'static Shape) -> Self {
        Self { location: self.location.same_value(shape, Step::Narrowed), ..*self }
    }

    fn on_trial(&self, mode: Mode) -> Self {
        Self { mode, goal: Goal::Trial, ..*self }
    }

    /// Records a problem with this value. Always `None`.
    #[cold]
    fn refuse<T>(&self, violation: Violation<'_>) -> Option<T> {
        if self.goes_on() || violation.is_final() {
            self.log.problems.borrow_mut().add(Problem::new(
                &self.location,
                self.origin,
                violation,
            ));
        }
        None
    }

    fn wrong_type<T>(&self) -> Option<T> {
        self.refuse(Violation::WrongType(self.json.got()))
    }

    /// Whether, after a problem, it is worth looking for the next.
    fn goes_on(&self) -> bool {
        self.goal == Goal::Report && !self.log.problems.borrow().is_complete()
    }

    /// Runs each of `reads`, for as long as that can tell something, and says whether all passed.
    fn all(&self, reads: impl IntoIterator<Item = Option<()>>) -> Option<()> {
        let mut passes = Some(());
        for read in reads {
            passes = passes.and(read);
            if read.is_none() && !self.goes_on() {
                break;
            }
        }
        passes
    }

    /// Runs one of the tests in [`rules`], and reports each rule that it finds broken.
    fn test(&self, test: impl FnOnce(&mut dyn FnMut(BrokenRule))) -> Option<()> {
        let mut passes = Some(());
        test(&mut |rule| passes = self.refuse(Violation::Broken(rule, self.json.got())));
        passes
    }

    pub(super) fn null(&self) -> Option<()> {
        match self.json {
            // A unit type that is flattened has no keys.
            _ if self.flattened.is_some() => Some(()),
            Json::Null => Some(()),
            _ => self.wrong_type(),
        }
    }

    pub(super) fn boolean(&self) -> Option<bool> {
        match self.json {
            Json::Bool(value) => Some(*value),
            _ => self.wrong_type(),
        }
    }

    /// An integer that the shape's type can hold.
    pub(super) fn integer(&self) -> Option<i128> {
        let number = match self.json {
            Json::Number(numeral) if numeral.is_whole() => numeral.value(),
            _ => return self.wrong_type(),
        };
        self.test(|broken| rules::test_integer(self.shape(), number, broken))?;
        number.to_integer()
    }

    /// A number that the shape's float type can hold.
    pub(super) fn float(&self) -> Option<Num> {
        let number = self.numeral()?.value();
        self.test(|broken| rules::test_float(self.shape(), number, broken)).map(|()| number)
    }

    fn numeral(&self) -> Option<Numeral<'a>> {
        match self.json {
            Json::Number(numeral) => Some(*numeral),
            _ => self.wrong_type(),
        }
    }

    pub(super) fn string(&self) -> Option<&'a str> {
        let Json::String(text) = self.json else { return self.wrong_type() };
        self.test(|broken| rules::test_string(self.shape(), text, broken)).map(|()| &**text)
    }

    /// A unit variant, as its position among the shape's choices.
    pub(super) fn choice(&self) -> Option<usize> {
        let (Json::String(text), Kind::Choice(choices)) = (self.json, self.shape().kind) else {
            return self.wrong_type();
        };
        let position = choices.iter().position(|it| self.mode.matches(text, it.name, it.aliases));
        let position = position.filter(|&index| self.shape().lists(choices[index].name));
        position.or_else(|| self.refuse(Violation::Broken(BrokenRule::Values, self.json.got())))
    }

    /// Calls `read` on each item, and tests the rules for the array as a whole.
    pub(super) fn array(&self, read: &mut Read<'_>) -> Option<()> {
        let mut valid = Vec::new();
        let items = self.each_item(&mut |index, item| {
            read(item)?;
            valid.extend(self.shape().rules.unique.then_some(index));
            Some(())
        });
        let all = self.items()?;
        if items.is_none() && !self.goes_on() {
            return None;
        }
        let unique = self.test_unique(all, &valid);
        items
            .and(unique)
            .and(self.test(|broken| rules::test_length(self.shape(), all.len(), broken)))
    }

    fn each_item(&self, read: &mut dyn FnMut(usize, &Decoder<'_>) -> Option<()>) -> Option<()> {
        let Some(items) = self.items() else { return self.wrong_type() };
        self.enter()?;
        self.all(
            items.iter().enumerate().map(|(index, item)| {
                self.item(item, index).repaired(&mut |item| read(index, item))
            }),
        )
    }

    fn items(&self) -> Option<&'a [Json<'a>]> {
        match self.json {
            Json::Array(items, _) => Some(items),
            only => self.stands_for_list().then_some(std::slice::from_ref(only)),
        }
    }

    fn item(&'a self, item: &'a Json<'a>, index: usize) -> Self {
        self.child(item, self.shape().item_at(index), Step::Index(index))
    }

    fn members(&self) -> Option<&'a [Member<'a>]> {
        let Json::Object(members, _) = self.json else { return self.wrong_type() };
        self.enter().map(|()| &**members)
    }

    /// The one test of the nesting limit.
    fn enter(&self) -> Option<()> {
        if self.location.depth < limits::NESTING {
            Some(())
        } else {
            self.refuse(Violation::TooDeep)
        }
    }
}
