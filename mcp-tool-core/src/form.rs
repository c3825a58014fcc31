//! A type that a server asks the user to fill in.

use std::marker::PhantomData;

use serde_core::Serialize;
use serde_json::Value;

use crate::decode::{Decoders, Input, Mode, Root, Route};
use crate::encode::encode;
use crate::entry::Entry;
use crate::render::{Document, Rendered, Source};
use crate::report::InvalidAnswer;
use crate::root::name_of;
use crate::shape::{Choice, Field, Shape};
use crate::traits::McpInput;

/// The fields of an elicitation form. Derive it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a form",
    label = "not a form",
    note = "add `#[derive(McpForm)]` to the type"
)]
pub trait McpForm: McpInput {
    /// The `requestedSchema`, as minified JSON, with the fields in order.
    const REQUESTED_SCHEMA: &'static str = Rendered::<OfForm<Self>>::TEXT;

    /// Checks and reads a client's `ElicitResult`, as a `serde_json::Value` or as an SDK's own type.
    ///
    /// A field that was left out gets its default, since a client need not fill that in.
    ///
    /// # Errors
    ///
    /// Lists every problem of an accepted form, or says that the answer has no valid `action`.
    fn from_answer(answer: &(impl Serialize + ?Sized)) -> Result<Answer<Self>, InvalidAnswer> {
        let form = Root::new(name_of::<Self>(), const { &Self::INPUT_SHAPE }, Self::MODE);
        let mut answer = encode(form.name, answer, const { &Shape::ANY }, Decoders::Both)
            .map_err(InvalidAnswer::unwritable)?;
        Ok(match action(form.name, &answer)? {
            Answer::Accepted(()) => {
                let content = Entry::<Self>::owned(&form, answer["content"].take());
                Answer::Accepted(content.map_err(InvalidAnswer::unreadable)?)
            }
            Answer::Declined => Answer::Declined,
            Answer::Cancelled => Answer::Cancelled,
        })
    }
}

/// What the user did with a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub enum Answer<T> {
    /// They filled it in and sent it.
    Accepted(T),
    /// They said no.
    Declined,
    /// They closed it without choosing.
    Cancelled,
}

struct OfForm<T>(PhantomData<T>);

impl<T: McpForm> Document for OfForm<T> {
    const SOURCE: Source = Source::Form(&T::INPUT_SHAPE);
}

fn action(form: &str, answer: &Value) -> Result<Answer<()>, InvalidAnswer> {
    const fn named(name: &'static str) -> Choice {
        Choice { name, aliases: &[], doc: None, title: None }
    }
    const ACTION: Shape = Shape::choice(&[named("accept"), named("decline"), named("cancel")]);
    const RESULT: &Shape =
        &Shape::object(&[Field::required(("action", "\"action\":"), "", ACTION)], true);
    struct Action(Answer<()>);
    impl McpInput for Action {
        const INPUT_SHAPE: Shape = *RESULT;

        fn read_input(input: &mut Input<'_, impl Route>) -> Option<Self> {
            let mut action = input.slot(None, |action| action.choice());
            input.object(RESULT, [&mut action])?;
            Some(Self([Answer::Accepted(()), Answer::Declined, Answer::Cancelled][action.0?]))
        }
    }
    let action = Entry::<Action>::lent(&Root::new(form, RESULT, Mode::Exact), answer);
    action.map(|it| it.0).map_err(InvalidAnswer::unreadable)
}
