//! One object from several: flattened fields, and the variants of a tagged enum.

use super::refusals;
use super::schema::Renderer;
use crate::limits::MERGED_FIELDS;
use crate::shape::{
    Fault, Field, JsonType, Kind, Literal, Object, Rest, Shape, Text, same_schema, same_schemas,
};
use crate::text::{same, slot_of};

/// One declaration of a key.
#[derive(Clone, Copy)]
struct Entry {
    field: &'static Field,
    /// The variants that this key chooses between, where it is a tag.
    variants: Option<&'static [Shape]>,
    /// The innermost variant that declares it.
    owner: Option<&'static Shape>,
    first: bool,
    /// The next declaration of the same key.
    next: Option<usize>,
}

/// Every declaration in order, with those of one key chained together.
struct Entries {
    list: [Option<Entry>; MERGED_FIELDS],
    len: usize,
    overflowed: bool,
    /// A flattened field that takes the undeclared keys.
    map: Option<&'static Field>,
    keys: [Option<&'static str>; 2 * MERGED_FIELDS],
    /// For each slot of `keys`, its latest declaration.
    latest: [u16; 2 * MERGED_FIELDS],
}

impl Entries {
    const fn gather(&mut self, shape: &Shape, owner: Option<&'static Shape>) {
        match shape.resolved().kind {
            Kind::Object(object) => self.gather_fields(object.fields, owner),
            Kind::Union(union) => {
                if let Some(tag) = union.branches[0].first_field() {
                    self.add(tag, Some(union.branches), owner);
                }
                each!(branch in union.branches => {
                    if let Kind::Object(object) = branch.kind && let [_, fields @ ..] = object.fields {
                        self.gather_fields(fields, Some(branch));
                    }
                });
            }
            _ => {}
        }
    }

    const fn gather_fields(&mut self, fields: &'static [Field], owner: Option<&'static Shape>) {
        each!(field in fields => {
            if field.is_flattened() {
                if let Kind::Object(Object { rest: Rest::Map { .. }, .. }) | Kind::Any = field.shape.kind {
                    self.map = Some(field);
                }
                self.gather(&field.shape, owner);
            } else if !field.is_hidden {
                self.add(field, None, owner);
            }
        });
    }

    const fn add(
        &mut self,
        field: &'static Field,
        variants: Option<&'static [Shape]>,
        owner: Option<&'static Shape>,
    ) {
        if self.len == MERGED_FIELDS {
            return self.overflowed = true;
        }
        let slot = slot_of(&self.keys, field.name);
        let first = self.keys[slot].is_none();
        if !first && let Some(previous) = &mut self.list[self.latest[slot] as usize] {
            previous.next = Some(self.len);
        }
        (self.keys[slot], self.latest[slot]) = (Some(field.name), self.len as u16);
        self.list[self.len] = Some(Entry { field, variants, owner, first, next: None });
        self.len += 1;
    }

    /// A field that also answers to another field's key.
    const fn aliased_to_a_key(&self) -> Option<&'static Field> {
        each!(entry in self.list.split_at(self.len).0 => {
            if let Some(Entry { field, .. }) = *entry
                && any!(alias in field.aliases => {
                    !same(alias, field.name) && self.keys[slot_of(&self.keys, alias)].is_some()
                })
            {
                return Some(field);
            }
        });
        None
    }

    const fn get(&self, index: usize) -> Entry {
        self.list[index].expect("entries are chained only to entries")
    }
}

impl Entry {
    const fn is_like(&self, other: &Self) -> bool {
        match (self.variants, other.variants) {
            // Two enums that share a tag's name each list their own values.
            (Some(own), Some(others)) => same_schemas(own, others),
            (None, None) => same_schema(&self.field.shape, &other.field.shape),
            _ => false,
        }
    }
}

impl Renderer<'_, '_> {
    pub(super) const fn merged_properties(&mut self, shape: &Shape) {
        let mut entries = Entries {
            list: [None; MERGED_FIELDS],
            len: 0,
            overflowed: false,
            map: None,
            keys: [None; 2 * MERGED_FIELDS],
            latest: [0; 2 * MERGED_FIELDS],
        };
        entries.gather(shape, None);
        if entries.overflowed {
            return self.out.fault = Some(Fault::new(Fault::TOO_MANY_MERGED, []));
        }
        if let (Some(_), Some(map)) = (self.target, entries.map) {
            self.field = Some(map);
            return self.refuse(refusals::MAP);
        }
        if self.requires_every_key()
            && let Some(field) = entries.aliased_to_a_key()
        {
            self.field = Some(field);
            return self.refuse(refusals::ALIAS);
        }
        self.out.push(r#","properties":{"#);
        let (mut started, mut index) = (false, 0);
        while index < entries.len {
            let entry = entries.get(index);
            if entry.first {
                self.out.separate(&mut started, "");
                self.out.key(entry.field);
                self.out.push(":{");
                if self.target.is_some() {
                    let is_required = shape.requires(entry.field.name);
                    let outer = self.enter(entry.field, is_required);
                    let adds_null = !is_required
                        && self.requires_every_key()
                        && self.lacks_null(&entries, entry);
                    self.shared_key(&entries, entry, adds_null);
                    self.leave(outer);
                } else {
                    self.shared_key(&entries, entry, false);
                }
                self.out.put(b'}');
            }
            index += 1;
        }
        self.out.put(b'}');
        (started, index) = (false, 0);
        let requires_all = self.requires_every_key();
        while index < entries.len {
            let entry = entries.get(index);
            if entry.first && (requires_all || shape.requires(entry.field.name)) {
                self.require(&mut started, entry.field);
            }
            index += 1;
        }
        self.close_object(started, shape.merged_rest());
    }

    /// Whether no declaration of a key takes the null that has to stand for its absence.
    const fn lacks_null(&mut self, entries: &Entries, mut entry: Entry) -> bool {
        let mut lacks = true;
        loop {
            self.check_null_as_absent(entry.field, entry.owner.is_some());
            lacks &= !entry.field.shape.admits(JsonType::Null);
            let Some(next) = entry.next else { return lacks };
            entry = entries.get(next);
        }
    }

    /// The schema of a key: the one that its declarations agree on, or else any of theirs.
    const fn shared_key(&mut self, entries: &Entries, first: Entry, adds_null: bool) {
        if first.next.is_none() && !adds_null {
            return self.entry(first);
        }
        let mut distinct = [first; MERGED_FIELDS];
        let (mut count, mut entry) = (0, first);
        loop {
            if !any!(known in distinct.split_at(count).0 => known.is_like(&entry)) {
                distinct[count] = entry;
                count += 1;
            }
            let Some(next) = entry.next else { break };
            entry = entries.get(next);
        }
        if count > 1 || (adds_null && first.variants.is_some()) {
            self.count_union();
            let mut started = false;
            each!(entry in distinct.split_at(count).0 => {
                self.out.separate(&mut started, r#""anyOf":["#);
                self.out.put(b'{');
                self.entry(*entry);
                self.out.put(b'}');
            });
            self.out.push(if adds_null { r#",{"type":"null"}]"# } else { "]" });
            if self.target.is_some() && count > 1 {
                self.forms_by_variant(entries, first, distinct.split_at(count).0);
            }
            return;
        }
        let mut shape = first.field.shape;
        shape.nullable |= adds_null;
        if first.variants.is_some() {
            self.entry(first);
        } else if !self.can_follow(&shape) {
            self.members(&shape);
        } else {
            // What a target needs in words joins the description that follows.
            let kept = if let Some(target) = self.target { target.kept(&shape) } else { shape };
            self.members(&kept.undescribed());
            self.shared_description(entries, first);
        }
    }

    /// Says which of a key's `forms` goes with each variant, since the schema allows any with any.
    const fn forms_by_variant(&mut self, entries: &Entries, mut entry: Entry, forms: &[Entry]) {
        let mut started = false;
        loop {
            if let Some(variant) = entry.owner
                && let (Some(tag), Some(choice)) = (variant.first_field(), variant.tag())
            {
                let mut position = 0;
                while !forms[position].is_like(&entry) {
                    position += 1;
                }
                self.line(&mut started, "Use form ");
                self.out.digits(position as u128 + 1, 1);
                self.out.push(" when ");
                self.out.escape(tag.name);
                self.out.push(" is ");
                self.quoted_string(choice.name);
                self.out.put(b'.');
            }
            let Some(next) = entry.next else { break };
            entry = entries.get(next);
        }
        self.out.push(if started { "\"" } else { "" });
    }

    /// Whether a description may be written after the shape's other members.
    const fn can_follow(&self, shape: &Shape) -> bool {
        match shape.kind {
            _ if self.refers(shape) => false,
            Kind::Choice(choices) => !any!(choice in choices => choice.doc.is_some()),
            _ => true,
        }
    }

    /// Each different thing that the variants say about a key, a line each.
    const fn shared_description(&mut self, entries: &Entries, mut entry: Entry) {
        let mut said = [""; MERGED_FIELDS];
        let (mut count, mut started) = (0, false);
        loop {
            if let Some(text @ (Text::Escaped(words) | Text::Unescaped(words))) =
                entry.field.shape.notes.description
                && !any!(known in said.split_at(count).0 => same(known, words))
            {
                said[count] = words;
                count += 1;
                self.description_line(&mut started);
                self.out.text(text);
            }
            let Some(next) = entry.next else { break };
            entry = entries.get(next);
        }
        if let Some(target) = self.target {
            self.moved(target, &entry.field.shape, &mut started);
        }
        self.out.push(if started { "\"" } else { "" });
    }

    const fn entry(&mut self, entry: Entry) {
        match entry.variants {
            Some(variants) => self.tag(variants),
            None => self.members(&entry.field.shape),
        }
    }

    /// Merging hides which keys go with which variant, so the tag's description tells.
    const fn tag(&mut self, variants: &[Shape]) {
        self.head(&Shape::STRING);
        let (mut started, mut has_keys) = (false, false);
        each!(variant in variants => {
            let doc = variant.notes.description;
            if let (Some(choice), Kind::Object(object)) = (variant.tag(), variant.kind)
                && (doc.is_some() || object.fields.len() > 1)
            {
                self.description_line(&mut started);
                self.legend(choice, doc);
                let mut listed = false;
                self.list_keys(object.fields.split_at(1).1, &mut listed);
                self.out.push(if listed { "." } else { "" });
                has_keys |= listed;
            }
        });
        if self.target.is_some() && has_keys {
            self.line(
                &mut started,
                match self.requires_every_key() {
                    true => "Send null for each of these keys, unless the chosen value takes it.",
                    false => "Leave out each of these keys, unless the chosen value takes it.",
                },
            );
        }
        self.out.push(if started { "\"" } else { "" });
        started = false;
        each!(variant in variants => {
            if let Some(choice) = variant.tag() {
                self.count_value(&Literal::String(choice.name), !started);
                self.out.separate(&mut started, r#","enum":["#);
                self.out.string(choice.name);
            }
        });
        self.out.put(b']');
    }

    const fn list_keys(&mut self, fields: &[Field], listed: &mut bool) {
        each!(field in fields => {
            match (field.is_flattened(), field.shape.resolved().kind) {
                (true, Kind::Object(Object { rest: Rest::Map { .. }, .. }) | Kind::Any) => {
                    self.out.push_all(&[if *listed { ", " } else { " Takes " }, "keys of its own"]);
                    *listed = true;
                }
                (true, Kind::Object(object)) => self.list_keys(object.fields, listed),
                (true, Kind::Union(union)) => {
                    if let Some(tag) = union.branches[0].first_field() {
                        self.list_keys(std::slice::from_ref(tag), listed);
                    }
                }
                (true, _) => {}
                (false, _) if field.is_hidden => {}
                (false, _) => {
                    self.out.push(if *listed { ", " } else { " Takes " });
                    self.out.escape(field.name);
                    self.out.push(if field.is_required() { "" } else { " (optional)" });
                    *listed = true;
                }
            }
        });
    }
}
