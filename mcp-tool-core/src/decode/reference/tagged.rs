//! Choosing the variant of an enum by its tag, or by the key that its content stands under.

use super::Decoder;
use crate::decode::json::Json;
use crate::report::{Step, Violation};
use crate::shape::{Choice, Kind, Selector, Shape};

impl Decoder<'_> {
    /// The index of the branch to read the value as.
    pub(in crate::decode) fn select(&self) -> Option<usize> {
        let Kind::Union(union) = self.shape().kind else { return self.wrong_type() };
        match union.selector {
            Selector::Tag => self.by_tag(union.branches),
            Selector::Key => self.by_key(union.branches),
            Selector::First => self.by_trial(union.branches).map(|chosen| chosen.index()),
        }
    }

    pub(super) fn by_tag(&self, branches: &'static [Shape]) -> Option<usize> {
        let field = branches[0].first_field()?;
        let sent = self.members()?.iter().find(|member| member.key == field.name);
        let tag =
            self.child(sent.map_or(&Json::Absent, |it| &it.value), &field.shape, Step::Tag(field));
        let chosen =
            branches.iter().position(|it| it.tag().is_some_and(|choice| tag.names(choice)));
        let in_other_case = || {
            let Json::String(text) = tag.json else { return None };
            let name = tag.may_repair().then(|| self.shape().name_in_any_case(text))??;
            self.shape().names().position(|listed| listed == name)
        };
        chosen.or_else(in_other_case).or_else(|| match sent {
            None => tag.refuse(Violation::MissingTag(self.shape())),
            Some(_) => tag.refuse(Violation::WrongTag(self.shape(), tag.json.got())),
        })
    }

    fn by_key(&self, branches: &'static [Shape]) -> Option<usize> {
        let no_variant = || self.refuse(Violation::NoVariant(self.json.got()));
        if !matches!(self.json, Json::Object(..)) {
            let lists_it = |branch: &Shape| matches!(branch.kind, Kind::Choice(choices) if choices.iter().any(|it| self.names(it)));
            return branches.iter().position(lists_it).or_else(no_variant);
        }
        let named_by = |key: &str| {
            branches.iter().position(|branch| {
                branch.first_field().is_some_and(|it| self.mode.matches(key, it.name, it.aliases))
            })
        };
        // By the least key or variant, since text and a `Value` give the keys in different orders.
        let keys = self.members()?.iter().map(|member| &*member.key);
        keys.clone().filter_map(named_by).min().or_else(|| match keys.min() {
            None => no_variant(),
            Some(key) => self
                .child(&Json::Absent, &Shape::ANY, Step::Undeclared(key))
                .refuse(Violation::UnknownVariant(self.shape(), key)),
        })
    }

    fn names(&self, choice: &Choice) -> bool {
        matches!(self.json, Json::String(text) if self.mode.matches(text, choice.name, choice.aliases))
    }
}
