//! An object's `properties` and `required`, and what it does with other keys.

use super::refusals;
use super::schema::Renderer;
use crate::shape::{Field, JsonType, Kind, Object, Rest};

impl Renderer<'_, '_> {
    pub(super) const fn properties(&mut self, object: Object) {
        self.out.push(r#","properties":{"#);
        let mut started = false;
        each!(field in object.fields => {
            if !field.is_hidden {
                if started {
                    self.out.put(b',');
                }
                self.out.push(field.spelling);
                self.out.put(b'{');
                if let Some(target) = self.target {
                    let outer = self.enter(field, field.is_required());
                    let mut shape = field.shape;
                    if target.requires_every_key() && !field.is_required() {
                        self.check_null_as_absent(field, false);
                        shape.nullable |= !shape.admits(JsonType::Null);
                    }
                    self.members(&shape);
                    self.leave(outer);
                } else {
                    self.members(&field.shape);
                }
                self.out.put(b'}');
                started = true;
            }
        });
        self.out.put(b'}');
        started = false;
        let requires_all = self.requires_every_key();
        each!(field in object.fields => {
            if (requires_all || field.is_required()) && !field.is_hidden {
                self.require(&mut started, field);
            }
        });
        self.close_object(started, object.rest);
    }

    pub(super) const fn requires_every_key(&self) -> bool {
        matches!(self.target, Some(target) if target.requires_every_key())
    }

    pub(super) const fn require(&mut self, started: &mut bool, field: &Field) {
        self.out.separate(started, r#","required":["#);
        self.out.key(field);
    }

    pub(super) const fn close_object(&mut self, any_required: bool, rest: Rest) {
        if any_required {
            self.out.put(b']');
        } else if self.requires_every_key() {
            self.out.push(r#","required":[]"#);
        }
        let rest = match (self.target, rest) {
            (None, _) => rest,
            (Some(_), Rest::Map { .. }) => return self.refuse(refusals::MAP),
            (Some(target), _) if target.closes_objects() => Rest::Closed,
            (Some(_), _) => Rest::Open,
        };
        let (key, value) = match rest {
            Rest::Closed => return self.out.push(r#","additionalProperties":false"#),
            Rest::Open => return,
            Rest::Map { key, value } => (key, value),
        };
        self.out.push(r#","additionalProperties":"#);
        self.schema(value);
        if let Kind::Integer { min, .. } = key.kind {
            let sign = if min < 0 { "-?" } else { "" };
            let opening = r#","propertyNames":{"type":"string","pattern":"^(0|"#;
            self.out.push_all(&[opening, sign, r#"[1-9][0-9]*)$"}"#]);
        } else if !key.is_any_string() {
            self.out.push(r#","propertyNames":"#);
            self.schema(key);
        }
    }
}
