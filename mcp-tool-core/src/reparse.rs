//! A rendered schema as a `Value`, for a framework that wants one.
//!
//! serde_json may be off in a float's last digit, so that a published bound would differ from the
//! enforced one. Its `float_roundtrip` feature cures that, but changes how the whole program parses.

use jiter::{Jiter, JiterResult, Peek};
use serde_json::{Map, Number, Value};

/// `json` is a schema or a definition that this crate rendered.
pub fn reparse(json: &str) -> Value {
    let mut parser = Jiter::new(json.as_bytes());
    parser.peek().and_then(|peek| value(&mut parser, peek)).expect("it was rendered as JSON")
}

fn value(parser: &mut Jiter<'_>, peek: Peek) -> JiterResult<Value> {
    Ok(match peek {
        Peek::Null => parser.known_null().map(|()| Value::Null)?,
        Peek::True | Peek::False => parser.known_bool(peek)?.into(),
        Peek::String => parser.known_str()?.into(),
        Peek::Array => {
            let (mut items, mut next) = (Vec::new(), parser.known_array()?);
            while let Some(peek) = next {
                items.push(value(parser, peek)?);
                next = parser.array_step()?;
            }
            items.into()
        }
        Peek::Object => {
            let (mut members, mut next) = (Map::new(), parser.known_object()?.map(str::to_owned));
            while let Some(key) = next {
                let peek = parser.peek()?;
                members.insert(key, value(parser, peek)?);
                next = parser.next_key()?.map(str::to_owned);
            }
            members.into()
        }
        _ => number(&String::from_utf8_lossy(parser.next_number_bytes()?)),
    })
}

fn number(text: &str) -> Value {
    let nearest = text.parse::<f64>().ok();
    match text.parse::<Number>() {
        Ok(number) if number.as_f64() == nearest => number.into(),
        _ => nearest.into(),
    }
}
