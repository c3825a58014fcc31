//! Keys that no field declares: a map's entries, keys that are dropped, and mistakes.

use super::Decoder;
use crate::decode::json::Member;
use crate::report::{Origin, Step, Violation};
use crate::shape::{Kind, Object, Rest, Shape};

/// Everything that reads one JSON object: a struct, and what is flattened into it.
#[derive(Default)]
struct Layout {
    objects: smallvec::SmallVec<[&'static Object; 2]>,
    enums: Vec<TaggedEnum>,
    has_map: bool,
    is_open: bool,
}

struct TaggedEnum {
    shape: &'static Shape,
    /// `None` where the tag is missing or wrong.
    variant: Option<&'static Shape>,
    /// Whether the schema publishes the keys of all its variants in one object.
    is_merged: bool,
}

impl<'a> Decoder<'a> {
    /// Puts the members that belong to a map into `entries`, and deals with every other that no
    /// field declares.
    pub(super) fn sort_undeclared(
        &self,
        members: &'a [Member<'a>],
        entries: &mut Vec<&'a Member<'a>>,
    ) -> Option<()> {
        let layout = self.layout();
        let is_declared =
            |key: &str| layout.objects.iter().any(|object| self.position_in(object, key).is_some());
        self.all(members.iter().filter(|member| !is_declared(&member.key)).map(|member| {
            let key = &*member.key;
            let value = self.child(&member.value, &Shape::ANY, Step::Undeclared(key));
            // A merged schema publishes one variant's keys for all, so no other may take them freely.
            let other_variants = layout.enums.iter().rev().find(|it| {
                (it.is_merged || !(layout.has_map || layout.is_open))
                    && it.shape.field_for(key).is_some_and(|field| field.name == key)
            });
            match other_variants {
                _ if self.location.depth == 0 && self.drops_argument(key) => value.dropped(member),
                Some(TaggedEnum { is_merged: true, .. }) if value.is_placeholder() => {
                    value.dropped(member)
                }
                Some(TaggedEnum { variant: Some(variant), .. }) => {
                    value.refuse(Violation::OfOtherVariant(variant))
                }
                // Only the tag's own problem is worth telling.
                Some(TaggedEnum { variant: None, .. }) => Some(()),
                None if layout.has_map => {
                    entries.push(member);
                    Some(())
                }
                None if layout.is_open => value.dropped(member),
                None => value.refuse(Violation::Unknown { key, declared: &layout.objects }),
            }
        }))
    }

    /// A member that nothing keeps must still be within the limits, and have no repeated key.
    fn dropped(&self, member: &Member<'_>) -> Option<()> {
        if member.is_repeat { self.repeated() } else { self.check() }
    }

    fn layout(&self) -> Layout {
        let mut layout = Layout::default();
        if let (Step::Narrowed, Some(parent)) = (self.location.step, self.location.parent)
            && parent.shape.is_tagged()
        {
            let is_merged = parent.depth == 0 && self.origin != Origin::Result;
            layout.enums.push(TaggedEnum {
                shape: parent.shape,
                variant: Some(self.shape()),
                is_merged,
            });
        }
        self.lay_out(self.shape(), &mut layout);
        layout
    }

    fn lay_out(&self, shape: &'static Shape, layout: &mut Layout) {
        let shape = shape.resolved();
        match &shape.kind {
            Kind::Object(object) => {
                layout.objects.push(object);
                layout.has_map |= matches!(object.rest, Rest::Map { .. });
                layout.is_open |= matches!(object.rest, Rest::Open);
                for part in object.flattened().filter(|part| !self.lacks_part(part)) {
                    self.lay_out(&part.shape, layout);
                }
            }
            Kind::Union(union) => {
                let chosen = self.narrowed(shape).on_trial(self.mode).by_tag(union.branches);
                let variant = chosen.map(|index| &union.branches[index]);
                layout.enums.push(TaggedEnum { shape, variant, is_merged: true });
                match variant {
                    Some(variant) => self.lay_out(variant, layout),
                    // Nobody can tell which keys are unknown.
                    None => layout.is_open = true,
                }
            }
            Kind::Any => layout.has_map = true,
            _ => {}
        }
    }
}
