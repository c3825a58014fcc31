//! The functions that can answer a tool's calls.
//!
//! A function's form and its types are checked by separate traits, so that a compile error names
//! the one thing that is wrong.

use rmcp::{RoleServer, service::RequestContext};

use super::Round;
use super::caller::Caller;
use super::outcome::Outcome;
use super::reply::Response;
use crate::McpTool;

type Context = RequestContext<RoleServer>;

/// An async function that answers a tool's calls, on a server whose shared state is `S`.
///
/// It is implemented for these forms, where `T` derives [`McpTool`]:
///
/// ```text
/// async fn(T) -> Result<R, E>
/// async fn(&S, T) -> Result<R, E>
/// ```
///
/// Each may take a `RequestContext<RoleServer>` or a [`Round`] last.
///
/// `R` is the tool's declared output, or a [`Reply`](super::Reply) of it. For a tool without one it is
/// a `String`, a `&'static str`, a `ContentBlock`, a `Vec<ContentBlock>`, a `CallToolResult`, `()`, a
/// `Reply` of one of these, or a `CallToolResponse`.
///
/// `E` is rmcp's `ErrorData`, which is sent as that protocol error, or any other type with `Display`,
/// which is sent as an `isError` result. `Form` is inferred.
#[diagnostic::on_unimplemented(
    message = "this function cannot handle a tool's calls",
    label = "not a handler",
    note = "write it as `async fn(Tool)` or `async fn(&State, Tool)`, with a `RequestContext<RoleServer>` or a `Round` last if it needs one",
    note = "the state of these tools is `{S}`, which `Server::with_state` sets, and a result cannot borrow from it",
    note = "the future must be `Send`, so keep any `Rc` or `MutexGuard` inside a block that has no `await`"
)]
pub trait Handler<S, Form>: Clone + Send + Sync + 'static {
    /// The tool that it answers.
    type Tool: McpTool + Send;

    #[doc(hidden)]
    const TAKES_ROUND: bool;

    /// `tool` is the name that was called.
    #[doc(hidden)]
    fn answer(
        self,
        state: &S,
        tool: &str,
        call: Self::Tool,
        round: Round,
    ) -> impl Future<Output = Response> + Send;
}

impl<F, S, Form, T, R> Handler<S, (Form, T, R)> for F
where
    F: Signature<S, Form, T, R> + Clone + Send + Sync + 'static,
    S: Sync,
    T: McpTool + Send,
    R: Outcome<T>,
{
    type Tool = T;

    const TAKES_ROUND: bool = F::TAKES_ROUND;

    fn answer(
        self,
        state: &S,
        tool: &str,
        call: T,
        round: Round,
    ) -> impl Future<Output = Response> + Send {
        let caller = if R::NEEDS_CALLER { Caller::of(&round.context) } else { Caller::default() };
        async move { self.run(state, call, round).await.respond(tool, &caller) }
    }
}

/// A function in one of the forms, which takes a `T` and gives an `R`.
pub trait Signature<S, Form, T, R> {
    const TAKES_ROUND: bool;

    fn run(self, state: &S, call: T, round: Round) -> impl Future<Output = R> + Send;
}

/// Like `AsyncFnOnce`, whose future cannot be required to be `Send`.
pub trait SendFn<Arguments, R> {
    fn apply(self, arguments: Arguments) -> impl Future<Output = R> + Send;
}

macro_rules! arity {
    ($($argument:ident: $Type:ident),+) => {
        impl<F, Fut, $($Type),+> SendFn<($($Type,)+), Fut::Output> for F
        where
            F: FnOnce($($Type),+) -> Fut,
            Fut: Future + Send,
        {
            fn apply(self, ($($argument,)+): ($($Type,)+)) -> impl Future<Output = Fut::Output> + Send {
                self($($argument),+)
            }
        }
    };
}

arity!(a: A);
arity!(a: A, b: B);
arity!(a: A, b: B, c: C);

macro_rules! form {
    ($Form:ident, $takes_round:literal: for<$a:lifetime> $Arguments:ty, |$state:pat_param, $call:ident, $round:pat_param| $arguments:expr) => {
        pub enum $Form {}

        #[diagnostic::do_not_recommend]
        impl<F, S: 'static, T, R> Signature<S, $Form, T, R> for F
        where
            F: for<$a> SendFn<$Arguments, R>,
        {
            const TAKES_ROUND: bool = $takes_round;

            fn run(self, $state: &S, $call: T, $round: Round) -> impl Future<Output = R> + Send {
                self.apply($arguments)
            }
        }
    };
}

form!(Plain, false: for<'a> (T,), |_, call, _| (call,));
form!(WithContext, false: for<'a> (T, Context), |_, call, round| (call, round.context));
form!(WithRound, true: for<'a> (T, Round), |_, call, round| (call, round));
form!(WithState, false: for<'a> (&'a S, T), |state, call, _| (state, call));
form!(WithStateAndContext, false: for<'a> (&'a S, T, Context), |state, call, round| (state, call, round.context));
form!(WithStateAndRound, true: for<'a> (&'a S, T, Round), |state, call, round| (state, call, round));
