//! The text block of a result.

use std::collections::TryReserveError;

use jiter::JsonWriter;
use serde_json::{Number, Value};

/// The same text as `serde_json::to_string`, from a quicker writer.
pub fn json_text(value: &Value) -> String {
    let mut bytes = Vec::with_capacity(512);
    let mut writer = JsonWriter::new(&mut bytes);
    write(&mut writer, value).expect("there is memory for a result's text");
    writer.finish();
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

fn write(writer: &mut JsonWriter<'_>, value: &Value) -> Result<(), TryReserveError> {
    match value {
        Value::Null => writer.write_null(),
        Value::Bool(value) => writer.write_bool(*value),
        Value::String(text) => writer.write_str(text),
        Value::Number(number) => write_number(writer, number),
        Value::Array(items) => {
            writer.start_array()?;
            items.iter().try_for_each(|item| write(writer, item))?;
            writer.end_array()
        }
        Value::Object(members) => {
            writer.start_object()?;
            for (key, value) in members {
                writer.write_key(key)?;
                write(writer, value)?;
            }
            writer.end_object()
        }
    }
}

fn write_number(writer: &mut JsonWriter<'_>, number: &Number) -> Result<(), TryReserveError> {
    match (number.as_i64(), number.as_f64()) {
        (Some(int), _) => writer.write_i64(int),
        (_, Some(float)) if Number::from_f64(float).as_ref() == Some(number) => {
            writer.write_f64(float)
        }
        // A large integer, or the digits that serde_json's `arbitrary_precision` keeps.
        _ => writer.write_raw(&number.to_string()),
    }
}
