//! The rules on strings and numbers.

use jsonschema::Draft;
use mcp_tool_rules::Format;
use mcp_tool_rules::pattern::Error;
use proc_macro2::TokenStream;
use quote::quote;
use serde_json::{Number, Value};

use super::attempt::{Attempt, refuse};
use super::importer::Importer;
use super::model::{Ruled, Type};
use super::site::Site;
use super::{literal, patterns};
use crate::schema::{Bound, Count, JsonType, Node, validator_options};
use crate::text::quoted;

/// `min` and `max` for a length or a count.
pub fn size_rules(count: Count) -> Attempt<Vec<TokenStream>> {
    if count.max.is_some_and(|max| max < count.min) {
        return refuse("bounds that nothing meets");
    }
    let [min, max] = [Some(count.min).filter(|min| *min > 0), count.max]
        .map(|it| it.map(|it| literal::number(&it.into())));
    Ok(min
        .map(|min| quote!(min = #min))
        .into_iter()
        .chain(max.map(|max| quote!(max = #max)))
        .collect())
}

/// The value of a keyword that an attribute can state just once.
fn only<'a>(node: &Node<'a>, keyword: &str) -> Attempt<Option<&'a Value>> {
    let first = node.get(keyword);
    if node.all(keyword).all(|it| Some(it) == first) {
        Ok(first)
    } else {
        refuse(format!("more than one `{keyword}`"))
    }
}

impl Importer {
    /// Says, on standard error and in the code, that no schema can hold `pattern`.
    pub fn lose_pattern(&mut self, pattern: &str, error: &Error, site: &Site) {
        let cause = match error {
            Error::Backtracking => "cannot run in linear time".to_owned(),
            Error::TooLarge => "is too large once compiled".to_owned(),
            other => format!("is refused ({other})"),
        };
        let message =
            format!("the pattern {} {cause}, so check it with `validate`", Value::from(pattern));
        self.notes.add(&message, &site.path);
        self.reminders.push(format!("TODO: {message}."));
    }

    pub fn note_respelled_pattern(&mut self, site: &Site) {
        self.notes.add("a pattern that JavaScript clients cannot compile is respelled", &site.path);
    }

    pub fn string_rules(&mut self, node: &Node, site: &Site) -> Attempt<Vec<TokenStream>> {
        let mut rules = size_rules(node.count(JsonType::String))?;
        if let Some(pattern) = only(node, "pattern")?.and_then(Value::as_str) {
            match patterns::for_attribute(pattern) {
                Ok(portable) => {
                    if portable != pattern {
                        self.note_respelled_pattern(site);
                    }
                    let portable = literal::text(&portable);
                    rules.push(quote!(pattern = #portable));
                }
                Err(_) if patterns::without_lookaheads(pattern).is_some() => {
                    return refuse("a pattern with lookahead");
                }
                Err(error) => self.lose_pattern(pattern, &error, site),
            }
        }
        match only(node, "format")?.and_then(Value::as_str) {
            Some(format) if Format::from_name(format).is_some() => {
                rules.push(quote!(format = #format))
            }
            Some(format) if validator_options().is_known_format(Draft::Draft202012, format) => {
                return refuse(format!("the format {}", quoted(format)));
            }
            Some(format) => self.notes.add(
                format!("the format {} has no attribute and is left out", quoted(format)),
                &site.path,
            ),
            None => {}
        }
        Ok(rules)
    }
}

pub fn number(node: &Node) -> Attempt<Ruled> {
    let (lower, upper) = (node.lower_bound(), node.upper_bound());
    let step = only(node, "multipleOf")?.and_then(Value::as_number);
    let mut number = if node.kind() == Some(JsonType::Integer) {
        if step.is_some_and(|step| step.as_u64().is_none_or(|step| step > i32::MAX as u64)) {
            return refuse("`multipleOf` with a fraction or a large number");
        }
        integer(
            lower.as_ref().map(Bound::last_integer),
            upper.as_ref().map(Bound::last_integer),
            node.text("format"),
        )?
    } else {
        if let (Some(lower), Some(upper)) = (&lower, &upper)
            && (lower.value() > upper.value()
                || lower.value() == upper.value() && (lower.exclusive || upper.exclusive))
        {
            return refuse("bounds that nothing meets");
        }
        Ruled {
            ty: Type::Primitive("f64"),
            rules: lower.iter().chain(&upper).map(bound_rule).collect(),
        }
    };
    number.rules.extend(step.map(literal::number).map(|step| quote!(multiple_of = #step)));
    Ok(number)
}

fn bound_rule(bound: &Bound) -> TokenStream {
    let limit = literal::number(&bound.limit);
    match (bound.is_upper, bound.exclusive) {
        (false, false) => quote!(min = #limit),
        (false, true) => quote!(exclusive_min = #limit),
        (true, false) => quote!(max = #limit),
        (true, true) => quote!(exclusive_max = #limit),
    }
}

/// A type that holds the whole range, and the bounds that the type does not publish by itself.
fn integer(least: Option<i128>, most: Option<i128>, format: Option<&str>) -> Attempt<Ruled> {
    let fits = |min: i128, max: i128| {
        least.is_some_and(|it| it >= min) && most.is_some_and(|it| it <= max)
    };
    let is_within =
        |min: i128, max: i128| [least, most].iter().flatten().all(|it| (min..=max).contains(it));
    let is_unsigned = least.is_some_and(|least| least >= 0);
    let name = match () {
        () if fits(0, u32::MAX.into())
            || is_unsigned && format == Some("uint32") && is_within(0, u32::MAX.into()) =>
        {
            "u32"
        }
        () if is_unsigned && is_within(0, u64::MAX.into()) => "u64",
        () if format == Some("int32") && is_within(i32::MIN.into(), i32::MAX.into()) => "i32",
        () if is_within(i64::MIN.into(), i64::MAX.into()) => "i64",
        () => return refuse("an integer range past 64 bits"),
    };
    if least.zip(most).is_some_and(|(least, most)| least > most) {
        return refuse("bounds that nothing meets");
    }
    let rule = |limit: Option<i128>, is_upper| {
        Some(bound_rule(&Bound { limit: Number::from_i128(limit?)?, exclusive: false, is_upper }))
    };
    let rules = [rule(least.filter(|least| *least != 0), false), rule(most, true)];
    Ok(Ruled { ty: Type::Primitive(name), rules: rules.into_iter().flatten().collect() })
}
