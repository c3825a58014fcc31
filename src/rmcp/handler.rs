//! The functions that can answer a tool's calls.
//!
//! A function's form and its types are checked by separate traits, so that a compile error names
//! the one thing that is wrong.

use rmcp::model::CallToolResult;
use rmcp::{RoleServer, service::RequestContext};

use super::reply::Outcome;
use crate::McpTool;

type Context = RequestContext<RoleServer>;

/// An async function that answers a tool's calls, on a server whose shared state is `S`.
///
/// It is implemented for these forms, where `T` derives [`McpTool`] and `E` is `Display`:
///
/// ```text
/// async fn(T) -> Result<R, E>
/// async fn(T, RequestContext<RoleServer>) -> Result<R, E>
/// async fn(&S, T) -> Result<R, E>
/// async fn(&S, T, RequestContext<RoleServer>) -> Result<R, E>
/// ```
///
/// `R` is the tool's declared output. For a tool without one it is a `String`, a `&'static str`, a
/// `ContentBlock`, a `Vec<ContentBlock>`, a `CallToolResult` or `()`. `Form` is inferred.
#[diagnostic::on_unimplemented(
    message = "this function cannot handle a tool's calls",
    label = "not a handler",
    note = "write it as `async fn(Tool)` or `async fn(&State, Tool)`, with `RequestContext<RoleServer>` last if it needs one",
    note = "the state of these tools is `{S}`, and the function's future must be `Send`"
)]
pub trait Handler<S, Form>: Clone + Send + Sync + 'static {
    /// The tool that it answers.
    type Tool: McpTool + Send;

    #[doc(hidden)]
    fn answer(
        self,
        state: &S,
        call: Self::Tool,
        context: Context,
    ) -> impl Future<Output = CallToolResult> + Send;
}

impl<F, S, Form, T, R> Handler<S, (Form, T, R)> for F
where
    F: Signature<S, Form, T, R> + Clone + Send + Sync + 'static,
    S: Sync,
    T: McpTool + Send,
    R: Outcome<T>,
{
    type Tool = T;

    async fn answer(self, state: &S, call: T, context: Context) -> CallToolResult {
        self.run(state, call, context).await.into_result()
    }
}

/// A function in one of the four forms, which takes a `T` and gives an `R`.
pub trait Signature<S, Form, T, R> {
    fn run(self, state: &S, call: T, context: Context) -> impl Future<Output = R> + Send;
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
    ($Form:ident: for<$a:lifetime> $Arguments:ty, |$state:pat_param, $call:ident, $context:pat_param| $arguments:expr) => {
        pub enum $Form {}

        #[diagnostic::do_not_recommend]
        impl<F, S: 'static, T, R> Signature<S, $Form, T, R> for F
        where
            F: for<$a> SendFn<$Arguments, R>,
        {
            fn run(
                self,
                $state: &S,
                $call: T,
                $context: Context,
            ) -> impl Future<Output = R> + Send {
                self.apply($arguments)
            }
        }
    };
}

form!(Plain: for<'a> (T,), |_, call, _| (call,));
form!(WithContext: for<'a> (T, Context), |_, call, context| (call, context));
form!(WithState: for<'a> (&'a S, T), |state, call, _| (state, call));
form!(WithBoth: for<'a> (&'a S, T, Context), |state, call, context| (state, call, context));
