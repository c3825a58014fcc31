//! Structs, maps, and the flattened parts that share one object.

use std::cell::{Cell, RefCell};

use serde_json::Value;

use super::{At, Decoder, Fill, Mode, Node, Step};
use crate::limits;
use crate::report::{ProblemKind, explain};
use crate::shape::{Field, JsonType, Kind, Literal, Object, Presence, Rest, Shape};

/// Gemini CLI adds this to the arguments of every tool.
pub(crate) const HOST_ARGUMENT: &str = "wait_for_previous";

/// Reads a map's key and value, and says whether the key is new.
type Collect<'a> = dyn Fn(&mut Decoder<'_>, &At<'_>, &At<'_>) -> Option<bool> + 'a;

/// One struct or map among those that read the same JSON object.
///
/// Each part declares its slots and then calls the next flattened part, so all of them are on the
/// stack when the last one reads the keys: one pass, and nothing is buffered.
pub(super) struct Part<'a> {
    at: &'a At<'a>,
    object: &'static Object,
    /// Empty when the object is only being checked.
    slots: &'a [&'a dyn Fill],
    collect: Option<&'a Collect<'a>>,
    seen: [Cell<u64>; limits::FIELDS / 64],
    /// The rank of this part's first field among all the parts' fields.
    first_rank: u32,
    /// The fields before this one that are flattened have been called.
    next_flattened: Cell<usize>,
}

impl<'a> Part<'a> {
    #[inline]
    fn new(at: &'a At<'a>, slots: &'a [&'a dyn Fill], collect: Option<&'a Collect<'a>>) -> Self {
        const ANYTHING: Object = Object { fields: &[], rest: Rest::Open, flattens: false };
        Self {
            at,
            object: if let Kind::Object(object) = &at.shape.kind { object } else { &ANYTHING },
            slots,
            collect,
            seen: Default::default(),
            first_rank: at
                .outer
                .map_or(0, |part| part.first_rank + part.object.fields.len() as u32),
            next_flattened: Cell::new(0),
        }
    }

    /// This part and those that called it.
    #[inline]
    fn all(&self) -> impl Iterator<Item = &Part<'_>> {
        std::iter::successors(Some(self), |part| part.at.outer)
    }

    fn take_flattened(&self) -> Option<usize> {
        let fields = self.object.fields;
        let index = (self.next_flattened.get()..fields.len()).find(|&index| fields[index].flatten);
        self.next_flattened.set(index.map_or(fields.len(), |index| index + 1));
        index
    }

    /// Keys tend to come in order, so the search starts at `hint`.
    #[inline]
    fn position(&self, key: &str, hint: usize) -> Option<usize> {
        let fields = self.object.fields;
        let hint = hint.min(fields.len());
        let mut order = (hint..fields.len()).chain(0..hint);
        order.find(|&index| fields[index].name == key && !fields[index].flatten)
    }

    /// Marks a field as seen, and says whether it was before.
    #[inline]
    fn see(&self, index: usize) -> bool {
        let (word, bit) = (&self.seen[index / 64], 1 << (index % 64));
        word.replace(word.get() | bit) & bit != 0
    }

    #[inline]
    fn slot(&self, index: usize) -> &dyn Fill {
        self.slots.get(index).copied().unwrap_or(&())
    }

    #[inline]
    fn field_at<'b>(&'b self, index: usize, node: Node<'b>) -> At<'b> {
        let field = &self.object.fields[index];
        self.at.child(node, &field.shape, Step::Field(field, self.first_rank + index as u32))
    }

    /// The tagged union that this part is a variant of.
    fn union(&self) -> Option<&At<'_>> {
        self.at
            .parent
            .filter(|parent| matches!(self.at.step, Step::Same) && parent.shape.is_tagged())
    }
}

impl Decoder<'_> {
    /// Reads an object, one field to a slot.
    pub fn object(&mut self, at: &At<'_>, slots: &[&dyn Fill]) -> Option<()> {
        self.read_part(&Part::new(at, slots, None))
    }

    /// Reads a map into `map`. `insert` says whether the key is new.
    #[inline]
    pub(crate) fn map<M, K, V>(
        &mut self,
        at: &At<'_>,
        map: M,
        (read_key, read_value): (super::Read<K>, super::Read<V>),
        insert: impl Fn(&mut M, K, V) -> bool,
    ) -> Option<M> {
        let map = RefCell::new(map);
        self.collect(at, &[], &|decoder, key, value| {
            let (key, value) = (read_key(decoder, key), decoder.child(value, read_value));
            Some(insert(&mut map.borrow_mut(), key?, value?))
        })?;
        Some(map.into_inner())
    }

    pub(super) fn collect(
        &mut self,
        at: &At<'_>,
        slots: &[&dyn Fill],
        collect: &Collect<'_>,
    ) -> Option<()> {
        self.read_part(&Part::new(at, slots, Some(collect)))
    }

    #[inline]
    fn read_part(&mut self, part: &Part<'_>) -> Option<()> {
        for waiting in part.all() {
            if waiting.object.flattens
                && let Some(index) = waiting.take_flattened()
            {
                let at = waiting.at.narrow(&waiting.object.fields[index].shape);
                return waiting.slot(index).fill(self, &At { outer: Some(part), ..at });
            }
        }
        self.read_members(part)
    }

    fn read_members(&mut self, last: &Part<'_>) -> Option<()> {
        let mut members = self.members(last.at)?;
        let (mut passes, mut hint, mut declared, mut entries) = (true, 0, 0, 0);
        let mut ignored = Vec::new();
        while let Some((key, node)) = self.next_member(&mut members) {
            let found = last.all().find_map(|part| Some((part, part.position(&key, hint)?)));
            let read = if let Some((part, index)) = found.or_else(|| self.aliased(last, &key)) {
                (hint, declared) = (index + 1, declared + 1);
                self.read_field(part, index, node)
            } else if last.at.depth == 0 && self.mode != Mode::Exact && key == HOST_ARGUMENT {
                self.ignore(&last.at.child(node, &Shape::ANY, Step::Undeclared(&key)), &mut ignored)
            } else {
                entries += 1;
                self.read_undeclared(last, &key, node, &mut ignored)
            };
            passes &= read.is_some();
            if self.stopped {
                return None;
            }
        }
        if !ignored.is_empty() {
            passes &= self.test_ignored(last.at, ignored).is_some();
        }
        if !passes || declared < last.first_rank as usize + last.object.fields.len() {
            for part in last.all() {
                for index in 0..part.object.fields.len() {
                    passes &= part.see(index) || self.read_absent(part, index).is_some();
                }
            }
        }
        if let Rest::Map { .. } = last.object.rest {
            passes &= self.test_length(last.at, entries).is_some();
        }
        (passes && !self.stopped).then_some(())
    }

    fn aliased<'p>(&self, last: &'p Part<'p>, key: &str) -> Option<(&'p Part<'p>, usize)> {
        let has_alias = |field: &Field| self.mode != Mode::Exact && field.aliases.contains(&key);
        last.all().find_map(|part| Some((part, part.object.fields.iter().position(has_alias)?)))
    }

    #[inline]
    fn read_field(&mut self, part: &Part<'_>, index: usize, node: Node<'_>) -> Option<()> {
        let at = part.field_at(index, node);
        if part.see(index) {
            self.repeated(&at);
            self.skip(&at);
            return None;
        }
        if !part.object.fields[index].is_required() && self.takes_as_absent(&at) {
            return self.read_absent(part, index);
        }
        self.child(&at, |decoder, at| part.slot(index).fill(decoder, at))
    }

    /// Whether an optional argument was sent only because its host must send something.
    #[inline]
    fn takes_as_absent(&mut self, at: &At<'_>) -> bool {
        let stands_in = match (self.mode, self.peek(at)) {
            (Mode::Default | Mode::Lenient, Some(JsonType::Null)) => true,
            (Mode::Lenient, Some(JsonType::String)) => self.is_needless_blank(at),
            _ => false,
        };
        if stands_in && !self.accepts(at, Mode::Exact) {
            self.skip(at);
            return true;
        }
        false
    }

    fn read_absent(&mut self, part: &Part<'_>, index: usize) -> Option<()> {
        let field = &part.object.fields[index];
        let default;
        let node = match (field.presence, field.shape.notes.default) {
            (Presence::Required, _) => {
                let at = part.field_at(index, Node::Absent);
                return self.report(&at, ProblemKind::Missing, |_| "required".to_owned());
            }
            _ if part.slots.is_empty() || self.comparing => return Some(()),
            (Presence::Skippable, _) => return Some(()),
            (Presence::Defaulted, Some(Literal::String(text))) => Node::Str(text),
            (Presence::Defaulted, Some(literal)) => match literal.as_str(&field.shape) {
                Some(name) => Node::Str(name),
                None => {
                    default = literal.to_json(&field.shape);
                    Node::Value(&default)
                }
            },
            _ => Node::Absent,
        };
        part.slot(index).fill(self, &part.field_at(index, node))
    }

    fn read_undeclared(
        &mut self,
        last: &Part<'_>,
        key: &str,
        node: Node<'_>,
        ignored: &mut Vec<String>,
    ) -> Option<()> {
        let at = last.at.child(node, &Shape::ANY, Step::Undeclared(key));
        let is_open = last.all().any(|part| matches!(part.object.rest, Rest::Open));
        let map = last.all().find_map(|part| match part.object.rest {
            Rest::Map { key, value } => Some((part, key, value)),
            _ => None,
        });
        // A merged schema publishes one variant's keys for all, so no other may take them freely.
        let sibling = last.all().find(|part| {
            part.union().is_some_and(|union| {
                let is_merged = union.outer.is_some() || (union.depth == 0 && !self.is_output);
                (is_merged || (map.is_none() && !is_open))
                    && union.shape.field_for(key).is_some_and(|field| field.name == key)
            })
        });
        match (sibling, map) {
            // No variant was chosen, which has been reported.
            (Some(part), _) if part.at.shape.tag().is_none() => self.ignore(&at, ignored),
            (None, Some((part, key_shape, value_shape))) => {
                self.read_entry(part, (key, key_shape), (node, value_shape))
            }
            (None, None) if is_open => self.ignore(&at, ignored),
            _ => {
                self.report::<()>(&at, ProblemKind::Unknown, |decoder| {
                    let fields = last.all().flat_map(|part| part.object.fields);
                    let names = fields.filter(|field| !field.flatten).map(|field| field.name);
                    let variant = sibling.map(|part| part.at.shape);
                    explain::undeclared(decoder, &at, key, &names.collect::<Vec<_>>(), variant)
                });
                self.skip(&at);
                None
            }
        }
    }

    fn read_entry(
        &mut self,
        part: &Part<'_>,
        (key, key_shape): (&str, &'static Shape),
        (node, value_shape): (Node<'_>, &'static Shape),
    ) -> Option<()> {
        let number =
            matches!(key_shape.kind, Kind::Integer { .. }).then(|| integer_key(key)).flatten();
        let key_node = number.as_ref().map_or(Node::Str(key), Node::Value);
        let key_at = part.at.child(key_node, key_shape, Step::Key(key));
        let value_at = part.at.child(node, value_shape, Step::Entry(key));
        match part.collect {
            Some(collect) if collect(self, &key_at, &value_at)? => Some(()),
            Some(_) => self.repeated(&value_at),
            None => self.check(&key_at).and(self.child(&value_at, Self::check)),
        }
    }

    /// Reads a member that nothing keeps. Text must still be free of repeated keys.
    fn ignore(&mut self, at: &At<'_>, ignored: &mut Vec<String>) -> Option<()> {
        match (at.node, at.step) {
            (Node::Text, Step::Undeclared(key)) if !self.trying => {
                ignored.push(key.to_owned());
                self.value(at).map(drop)
            }
            _ => self.check(at),
        }
    }

    fn test_ignored(&mut self, at: &At<'_>, mut keys: Vec<String>) -> Option<()> {
        keys.sort_unstable();
        match keys.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => {
                self.repeated(&at.child(Node::Absent, &Shape::ANY, Step::Undeclared(&pair[0])))
            }
            None => Some(()),
        }
    }

    #[cold]
    fn repeated(&mut self, at: &At<'_>) -> Option<()> {
        self.report(at, ProblemKind::Repeated, |_| "given more than once; send it once".to_owned())
    }
}

/// An integer in its one spelling, so that two keys cannot name the same entry.
fn integer_key(key: &str) -> Option<Value> {
    let digits = key.strip_prefix('-').unwrap_or(key);
    let is_plain = key == "0" || digits.starts_with(|first| matches!(first, '1'..='9'));
    serde_json::Number::from_i128(key.parse().ok().filter(|_| is_plain)?).map(Value::Number)
}
