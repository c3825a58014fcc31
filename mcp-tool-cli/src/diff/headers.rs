//! Changes to headers. A client sends those of the list that it holds, and a server refuses a call
//! that lacks one of its own.

use indexmap::{IndexMap, IndexSet};
use mcp_tool_rules::protocol::same_header;

use super::change::{Class, transition};
use super::pair::Pair;
use super::recorder::Recorder;
use super::witness::Step;
use crate::headers::mirrored;
use crate::schema::HEADER;
use crate::text::quoted;

pub fn compare<'a>(recorder: &mut Recorder<'a>, root: &Pair<'a>) {
    let (old, new) = root.both(|node| {
        let headers = mirrored(node.document.root).into_iter();
        headers.map(|header| (header.path, header.name)).collect::<IndexMap<_, _>>()
    });
    for path in old.keys().chain(new.keys()).collect::<IndexSet<_>>() {
        let (was, is) = (old.get(path).copied(), new.get(path).copied());
        let class = match (was, is) {
            _ if was == is => continue,
            (Some(was), Some(is)) if same_header(was, is) => Class::Text,
            _ => Class::Breaking,
        };
        let message = format!("{HEADER} {}", transition(was.map(quoted), is.map(quoted)));
        report(recorder, root, path, class, message);
    }
}

fn report<'a>(
    recorder: &mut Recorder<'a>,
    pair: &Pair<'a>,
    path: &[&'a str],
    class: Class,
    message: String,
) {
    match path {
        // Where one version allows no value, the argument itself came or went.
        _ if pair.old.is_nothing() || pair.new.is_nothing() => {}
        [] => _ = recorder.note(class, message),
        [key, rest @ ..] => recorder.inside(pair, Step::Property(key), |recorder| {
            report(recorder, &pair.map(|node| node.member(key)), rest, class, message);
        }),
    }
}
