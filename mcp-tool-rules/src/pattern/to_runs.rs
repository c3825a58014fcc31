//! Which patterns are runs.

use regex_syntax::hir::{Class, Hir, HirKind, Look};

use super::{AsciiSet, Pattern, Run};

/// Each run puts a table in the program.
const MOST_RUNS: usize = 32;

impl Pattern {
    /// Runs that match the same texts under [`Run::match_all`], where there are such.
    pub fn to_runs(&self) -> Option<Vec<Run>> {
        let HirKind::Concat(parts) = regex_syntax::parse(self.regex()).ok()?.into_kind() else {
            return None;
        };
        let [first, parts @ .., last] = &parts[..] else { return None };
        if *first != Hir::look(Look::Start) || *last != Hir::look(Look::End) {
            return None;
        }
        let mut runs = Vec::new();
        for part in parts {
            match part.kind() {
                HirKind::Repetition(repeated) => runs.push(Run {
                    members: one_of(&repeated.sub)?,
                    least: repeated.min as usize,
                    most: repeated.max.map_or(usize::MAX, |most| most as usize),
                }),
                HirKind::Literal(literal) => {
                    for byte in &literal.0 {
                        runs.push(once(one_of(&Hir::literal([*byte]))?));
                    }
                }
                _ => runs.push(once(one_of(part)?)),
            }
        }
        let is_simple = runs.len() <= MOST_RUNS
            && (0..runs.len()).all(|index| !may_take_too_much(&runs[index], &runs[index + 1..]));
        is_simple.then_some(runs)
    }
}

fn once(members: AsciiSet) -> Run {
    Run { members, least: 1, most: 1 }
}

/// The characters that `part` matches, if it matches a single one, which is ASCII.
fn one_of(part: &Hir) -> Option<AsciiSet> {
    let members: String = match part.kind() {
        HirKind::Class(Class::Unicode(class)) if class.is_ascii() => {
            class.iter().flat_map(|range| range.start()..=range.end()).collect()
        }
        HirKind::Literal(literal) => match *literal.0 {
            [byte] if byte.is_ascii() => char::from(byte).into(),
            _ => return None,
        },
        _ => return None,
    };
    Some(AsciiSet::of(&members))
}

/// Whether `run` could take a character that one of the `later` runs needs, as in `a*a`.
fn may_take_too_much(run: &Run, later: &[Run]) -> bool {
    let optional = later.iter().take_while(|run| run.least == 0).count();
    let mut next = later.iter().take(optional + 1).flat_map(|run| run.members.members());
    run.least != run.most && next.any(|next| run.members.contains(next as u8))
}
