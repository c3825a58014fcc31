//! All of a contract that does not depend on the tool's Rust type.

use std::fmt;

use super::arena::Arena;
use super::edit::Edit;
use super::narrow::narrow;
use crate::decode::{Mode, Root, Tolerance};
use crate::defaults::list_defaults;
use crate::protocol::is_tool_name;
use crate::render::{Details, Source, render_now};
use crate::reparse::reparse;
use crate::report::quote;
use crate::shape::{Fault, Shape, Text};

/// What a builder has been told.
#[derive(Clone, Debug, Default)]
pub(super) struct Draft {
    pub(super) name: Option<String>,
    pub(super) title: Option<String>,
    pub(super) description: Option<String>,
    pub(super) edits: Vec<(String, Edit)>,
    pub(super) tolerance: Tolerance,
}

/// The same, checked and applied.
pub(super) struct Terms {
    pub(super) name: String,
    pub(super) definition: String,
    shape: &'static Shape,
    mode: Mode,
    tolerance: Tolerance,
    /// Owns the narrowed parts of `shape`.
    _arena: Arena,
}

impl Terms {
    /// `tool` and `details` are the type's own.
    pub(super) fn new(
        draft: Draft,
        tool: &Root<'_>,
        details: &Details,
    ) -> Result<Self, InvalidContract> {
        let Draft { name, title, description, mut edits, tolerance } = draft;
        let refuse = |reason| InvalidContract(format!("the contract of `{}` {reason}", tool.name));
        let name = name.unwrap_or_else(|| tool.name.to_owned());
        if !is_tool_name(&name) {
            let advice = "use 1 to 128 of A-Z a-z 0-9 _ - .";
            return Err(refuse(format!(
                "has the name {}, which is not valid; {advice}",
                quote(&name)
            )));
        }
        if description.as_ref().is_some_and(|text| text.trim().is_empty()) {
            return Err(refuse("has a blank description; say what the tool does".to_owned()));
        }

        let (mut arena, mut shape) = (Arena::default(), tool.shape);
        // New defaults come first, since the rules are checked against the defaults.
        edits.sort_by_key(|(_, edit)| !matches!(edit, Edit::Default(_)));
        for (path, edit) in &edits {
            let narrowed = narrow(shape, path, edit, &mut arena)
                .map_err(|reason| refuse(format!("cannot change {}: {reason}", quote(path))))?;
            shape = arena.keep(narrowed);
        }

        let mut text = |text: Option<String>| text.map(|text| Text::Unescaped(arena.keep(text)));
        let details = Details {
            title: text(title).or(details.title),
            description: text(description).unwrap_or(details.description),
            ..*details
        };
        let (kept_name, details) = (arena.keep(name.clone()), arena.keep(details));
        let definition = render_now(Source::Tool { name: kept_name, input: shape, details })
            .map_err(|fault| match fault.message == Fault::TOO_LARGE {
                true => {
                    refuse("makes the definition larger than 512 KiB; list fewer values".into())
                }
                false => refuse(format!("cannot be published: {}", fault.to_text())),
            })?;
        let definition = with_serde_defaults(definition, shape);
        Ok(Self { name, definition, shape, mode: tool.mode, tolerance, _arena: arena })
    }

    #[inline]
    pub(super) fn root<'a>(&'a self, server: &'a Tolerance) -> Root<'a> {
        Root::new(&self.name, self.shape, self.mode).forgiving(&self.tolerance, server)
    }
}

/// The text is kept where there are none to add, since a `Value` may sort its keys.
fn with_serde_defaults(definition: String, shape: &'static Shape) -> String {
    let rendered = reparse(&definition);
    let mut listed = rendered.clone();
    list_defaults(shape, &mut listed["inputSchema"]);
    if listed == rendered { definition } else { listed.to_string() }
}

/// A contract that its tool's type does not allow. Its text names the rule and says why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidContract(String);

impl fmt::Display for InvalidContract {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for InvalidContract {}
