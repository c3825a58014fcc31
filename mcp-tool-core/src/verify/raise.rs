//! How a fault finds its way to the right field, and becomes a compile error.

use crate::shape::{Fault, Kind, Shape};
use crate::text::floor_boundary;
use crate::writer::Writer;

/// Stops the compiler with the fault's message, at the caller's span.
#[track_caller]
pub(crate) const fn raise(label: &str, fault: Option<Fault>) {
    let Some(fault) = fault else { return };
    let mut buffer = [0; 2048];
    let mut text = Writer::new(&mut buffer);
    text.push_all(&["`", label, "`"]);
    if let Some(field) = fault.origin {
        text.push_all(&[", through `", field.label, "`"]);
    }
    text.push(": ");
    let (mut rest, mut used, mut at) = (*fault.message, 0, 0);
    while at < rest.len() {
        if rest.as_bytes()[at] == b'%' {
            text.push(rest.split_at(at).0);
            let word = fault.words[used];
            text.escape(word.split_at(floor_boundary(word, 200)).0);
            (rest, used, at) = (rest.split_at(at + 1).1, used + 1, 0);
        } else {
            at += 1;
        }
    }
    text.push(rest);
    panic!("{}", text.into_str());
}

impl Shape {
    /// Keeps the first fault only: any other may follow from it.
    pub(crate) const fn flag(&mut self, fault: Option<Fault>) {
        if self.fault.is_none() && !matches!(self.kind, Kind::Unknown) {
            self.fault = fault;
        }
    }

    pub(crate) const fn unreported(&self) -> Option<Fault> {
        match self.fault {
            Some(Fault { claims: 0, .. }) => self.fault,
            _ => None,
        }
    }

    /// Ends a type that reports its own fault, so that the types that use it do not.
    pub const fn reported(mut self) -> Self {
        if let Some(fault) = &mut self.fault {
            fault.claims = fault.claims.saturating_add(1);
        }
        self
    }
}
