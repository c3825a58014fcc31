//! Changes to what numbers and strings may be.

use serde_json::{Number, Value, json};

use super::change::{Class, transition};
use super::pair::{Effect, Pair};
use super::recorder::Recorder;
use crate::schema::{Bound, Count, Examples, JsonType, Node, matching_string, validator_options};
use crate::text::brief;

pub fn numbers<'a>(recorder: &mut Recorder<'a>, pair: &Pair<'a>) {
    let near = |_: &mut Examples| numbers_near(pair);
    let (was_integer, is_integer) = pair.both(|node| node.kind() == Some(JsonType::Integer));
    if let Some(effect) = Effect::of_tightness(is_integer.cmp(&was_integer)) {
        let (old, new) = pair.both(|node| node.kind().map(|kind| kind.to_string()));
        recorder.record(pair, effect, format!("type {}", transition(old, new)), near);
    }
    for (name, (old, new)) in
        [("lower", pair.both(Node::lower_bound)), ("upper", pair.both(Node::upper_bound))]
    {
        let tightness = match (&old, &new) {
            (Some(old), Some(new)) if was_integer && is_integer && old.has_same_integers(new) => {
                continue;
            }
            (Some(old), Some(new)) => new.tightness(old),
            _ => new.is_some().cmp(&old.is_some()),
        };
        if let Some(effect) = Effect::of_tightness(tightness) {
            let [old, new] = [old, new].map(|bound| bound.as_ref().map(Bound::to_string));
            recorder.record(pair, effect, format!("{name} bound {}", transition(old, new)), near);
        }
    }
    let divides =
        |a: &Value, b: &Value| a.as_u64().zip(b.as_u64()).is_some_and(|(a, b)| b.is_multiple_of(a));
    conditions(recorder, pair, "multipleOf", divides, near);
}

pub fn strings<'a>(recorder: &mut Recorder<'a>, pair: &Pair<'a>) {
    counts(recorder, pair, JsonType::String);
    let differing = |examples: &mut Examples| {
        let patterns =
            |node: &Node<'a>| node.all("pattern").filter_map(Value::as_str).collect::<Vec<_>>();
        let length = format!("^.{{{},}}$", pair.sent().count(JsonType::String).min);
        let matching = [patterns(pair.sent()), vec![&length]].concat();
        let found = patterns(pair.received())
            .into_iter()
            .filter_map(|it| matching_string(&matching, &[it]));
        found.map(Value::from).chain(examples.several(pair.sent())).collect()
    };
    conditions(recorder, pair, "pattern", |_, _| false, differing);

    let (old, new) = pair.both(|node| node.get("format"));
    let is_checked = |format: &Value| {
        format.as_str().is_some_and(|name| {
            [&pair.old, &pair.new]
                .iter()
                .any(|it| validator_options().is_known_format(it.document.draft, name))
        })
    };
    if pair.old.all("format").chain(pair.new.all("format")).any(is_checked) {
        conditions(
            recorder,
            pair,
            "format",
            |_, _| false,
            |examples| examples.several(pair.sent()),
        );
    } else if old != new {
        recorder
            .note(Class::Text, format!("format {}", transition(old.map(brief), new.map(brief))));
    }
}

/// Compares a keyword of which each use is one more condition. `follows(a, b)` says that
/// condition `a` follows from `b`.
fn conditions<'a>(
    recorder: &mut Recorder<'a>,
    pair: &Pair<'a>,
    keyword: &str,
    follows: impl Fn(&Value, &Value) -> bool,
    candidates: impl FnOnce(&mut Examples) -> Vec<Value>,
) {
    let (old, new) = pair.both(|node| node.all(keyword).collect::<Vec<_>>());
    let implied = |some: &[&Value], by: &[&Value]| {
        some.iter().all(|a| by.iter().any(|b| a == b || follows(a, b)))
    };
    let effect = match (implied(&new, &old), implied(&old, &new)) {
        (true, true) => return,
        (true, false) => Effect::Widens,
        (false, true) => Effect::Narrows,
        (false, false) => Effect::Unknown,
    };
    let [old, new] = [old, new]
        .map(|values| values.into_iter().map(brief).reduce(|a, b| format!("{a} and {b}")));
    recorder.record(pair, effect, format!("{keyword} {}", transition(old, new)), candidates);
}

/// Compares the bounds on the size of a string, an array or an object.
pub fn counts<'a>(recorder: &mut Recorder<'a>, pair: &Pair<'a>, kind: JsonType) {
    let Some(([min, max], _)) = Count::terms(kind) else {
        return;
    };
    let (old, new) = pair.both(|node| node.count(kind));
    let (sent, received) = (pair.sent().count(kind), pair.received().count(kind));
    let stated = |count: Count| Some(count.min).filter(|min| *min > 0);
    let ceiling = |count: Count| count.max.unwrap_or(u64::MAX);
    for (keyword, values, tightness, size) in [
        (min, [stated(old), stated(new)], new.min.cmp(&old.min), sent.min),
        (
            max,
            [old.max, new.max],
            ceiling(old).cmp(&ceiling(new)),
            ceiling(received).saturating_add(1),
        ),
    ] {
        let Some(effect) = Effect::of_tightness(tightness) else {
            continue;
        };
        let [old, new] = values.map(|value| value.map(|it| it.to_string()));
        recorder.record(pair, effect, format!("{keyword} {}", transition(old, new)), |examples| {
            let size = sent.nearest(size.try_into().unwrap_or(usize::MAX));
            let sized = examples.sized(pair.sent(), kind, size);
            sized.into_iter().chain(examples.several(pair.sent())).collect()
        });
    }
}

/// Numbers on and around the bounds and the multiples of both versions.
fn numbers_near(pair: &Pair) -> Vec<Value> {
    let bounds =
        [pair.sent(), pair.received()].map(|node| [node.lower_bound(), node.upper_bound()]);
    let bounds: Vec<_> = bounds.into_iter().flatten().flatten().collect();
    let step = pair.sent().get("multipleOf").and_then(Value::as_f64).unwrap_or(1.0);
    let mut numbers = Vec::new();
    for centre in bounds.iter().map(Bound::last_integer).chain([0]) {
        let multiples =
            (-2..=2).map(|shift| ((centre as f64 / step).round() + f64::from(shift)) * step);
        let whole = [0, 1, -1].map(|shift| centre.saturating_add(shift));
        numbers.extend(whole.into_iter().filter_map(Number::from_i128).map(Value::from));
        numbers.extend(
            multiples.chain([centre as f64 + 0.5, centre as f64 - 0.5]).map(|it| json!(it)),
        );
    }
    for a in &bounds {
        numbers.extend(bounds.iter().map(|b| json!(f64::midpoint(a.value(), b.value()))));
    }
    numbers
}
