//! A handler's value as a checked result.

mod compound;
mod serializer;
mod text;

use serde_json::{Map, Value};

use crate::decode::{self, At, Node, Step};
use crate::report::{Findings, InvalidOutput, Problem, ProblemKind};
use crate::shape::Shape;
use crate::types::McpOutput;
use serializer::Encoder;
pub use text::json_text;

/// `output` as JSON that its schema allows. `tool` names it in an error.
pub fn checked_output<T: McpOutput + ?Sized>(
    tool: &'static str,
    output: &T,
) -> Result<Value, InvalidOutput> {
    check(tool, Encoder::encode(output, 0), const { &T::OUTPUT_SHAPE })
}

fn check(
    tool: &'static str,
    encoded: Result<Value, Unencodable>,
    shape: &'static Shape,
) -> Result<Value, InvalidOutput> {
    encoded
        .map_err(|failure| failure.findings(shape))
        .and_then(|value| decode::check_output(&value, shape).map(|()| value))
        .map_err(|findings| InvalidOutput::new(tool, findings))
}

/// A `CallToolResult` with at most one text block, and at most one more member.
pub(crate) fn call_result(text: Option<String>, member: Option<(&str, Value)>) -> Value {
    let block = |text: String| {
        let mut block = Map::new();
        block.insert("type".to_owned(), "text".into());
        block.insert("text".to_owned(), text.into());
        Value::Object(block)
    };
    let mut result = Map::new();
    result.insert("resultType".to_owned(), "complete".into());
    result
        .insert("content".to_owned(), text.map_or_else(Vec::new, |text| vec![block(text)]).into());
    if let Some((key, value)) = member {
        result.insert(key.to_owned(), value);
    }
    Value::Object(result)
}

/// Why a value has no JSON form, and the way to it, innermost step first.
#[derive(Debug)]
struct Unencodable(Box<(ProblemKind, String, Vec<Place>)>);

#[derive(Debug)]
enum Place {
    Key(String),
    Index(usize),
}

impl Place {
    fn key(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

impl Unencodable {
    fn new(kind: ProblemKind, message: impl ToString) -> Self {
        Self(Box::new((kind, message.to_string(), Vec::new())))
    }

    fn within(mut self, place: Place) -> Self {
        self.0.2.push(place);
        self
    }

    fn findings(self, shape: &'static Shape) -> Findings {
        fn descend(at: &At<'_>, places: &[Place], kind: ProblemKind, message: String) -> Problem {
            let Some((outermost, inner)) = places.split_last() else {
                return Problem::new(at, kind, message);
            };
            let (shape, step) = match outermost {
                Place::Index(index) => (at.shape.resolved().item_at(*index), Step::Index(*index)),
                Place::Key(key) => match at.shape.field_for(key) {
                    Some(field) => (&field.shape, Step::Field(field, 0)),
                    None => (&Shape::ANY, Step::Entry(key)),
                },
            };
            descend(&at.child(Node::Absent, shape, step), inner, kind, message)
        }
        let (kind, message, places) = *self.0;
        let mut findings = Findings::default();
        findings.replace_all(descend(&At::root(Node::Absent, shape), &places, kind, message));
        findings
    }
}

impl std::fmt::Display for Unencodable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.1)
    }
}

impl std::error::Error for Unencodable {}

impl serde_core::ser::Error for Unencodable {
    fn custom<T: std::fmt::Display>(message: T) -> Self {
        Self::new(ProblemKind::Invalid, message)
    }
}
