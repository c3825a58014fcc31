//! Calls for a family. The model gives them their structure, which a merged schema does not show.

use fastrand::Rng;
use serde_json::{Map, Value, json};

use crate::reader::Reader;
use crate::types::model::{Body, Family, Field, Mode, Name, Role, Rule, Tagging, Ty};
use crate::values::Generator;

pub struct Caller<'a> {
    family: &'a Family,
    rng: Rng,
    pub values: Generator,
    /// Whether this call uses aliases, and sends null for what it leaves out.
    is_sloppy: bool,
}

impl<'a> Caller<'a> {
    pub fn new(family: &'a Family, schema: Value) -> Self {
        let (rng, values) = (Rng::with_seed(family.seed), Generator::new(schema, family.seed));
        Self { family, rng, values, is_sloppy: false }
    }

    pub fn call(&mut self) -> Value {
        if self.one_in(8) {
            return self.values.arguments();
        }
        self.is_sloppy = self.one_in(if self.family.mode == Mode::Exact { 8 } else { 2 });
        let mut call = self.value(&Ty::Named(0), &[], 0);
        if self.one_in(3) {
            self.spoil(&mut call);
        }
        if self.one_in(if self.family.mode == Mode::Lenient { 2 } else { 16 }) {
            self.stringify(&mut call);
            self.mistype(&mut call);
        }
        if self.is_sloppy && self.one_in(8) && call.is_object() {
            call["wait_for_previous"] = true.into();
        }
        call
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.rng.u32(..odds) == 0
    }

    fn name(&mut self, name: &Name) -> String {
        let alias = name.alias.as_ref().filter(|_| self.is_sloppy && self.rng.bool());
        alias.unwrap_or(&name.wire).clone()
    }

    fn value(&mut self, ty: &Ty, rules: &[Rule], depth: usize) -> Value {
        let inner_rules = |keys: bool| {
            let inner = rules.iter().flat_map(|rule| match (rule, keys) {
                (Rule::Each(inner), false) | (Rule::Keys(inner), true) => inner.clone(),
                _ => Vec::new(),
            });
            inner.collect::<Vec<_>>()
        };
        let (each, keys) = (inner_rules(false), inner_rules(true));
        let most = if self.one_in(6) { 3 } else { 2 };
        let least = usize::from(depth < 4 && !self.one_in(4) || rules.contains(&Rule::Min(1)));
        let count = if depth > 6 { 0 } else { self.rng.usize(least..=most) };
        match ty {
            Ty::Option(_) if depth > 6 || self.one_in(8) => Value::Null,
            Ty::Option(inner) | Ty::Boxed(inner) | Ty::Parameter(inner) | Ty::Foreign(inner) => {
                self.value(inner, rules, depth)
            }
            Ty::List(_, item) | Ty::Set(item) => {
                (0..count).map(|_| self.value(item, &each, depth + 1)).collect()
            }
            Ty::Array(item, length) => {
                (0..*length).map(|_| self.value(item, &[], depth + 1)).collect()
            }
            Ty::Tuple(items) => items.iter().map(|item| self.value(item, &[], depth + 1)).collect(),
            Ty::Map(key, item) => Value::from_iter((0..count).map(|_| {
                let key = self.value(key, &keys, depth);
                let key = key.as_str().map_or_else(|| key.to_string(), str::to_owned);
                (key, self.value(item, &each, depth + 1))
            })),
            Ty::Named(id) => {
                let definition = &self.family.definitions[*id];
                let mut value =
                    self.body(&definition.body, &[rules, &definition.rules].concat(), depth);
                if definition.is_open && value.is_object() && self.one_in(3) {
                    value["more"] = self.values.anything(1);
                }
                value
            }
            _ => self.scalar(ty, rules),
        }
    }

    /// One that keeps the rules, as a rule.
    fn scalar(&mut self, ty: &Ty, rules: &[Rule]) -> Value {
        let mut schema = match ty {
            Ty::Unit => json!({"type": "null"}),
            Ty::Bool => json!({"type": "boolean"}),
            Ty::Integer(..) => json!({"type": "integer", "minimum": 0, "maximum": 9}),
            Ty::F32 | Ty::F64 => json!({"type": "number", "minimum": 0.0, "maximum": 3.0}),
            Ty::Char | Ty::String => json!({"type": "string"}),
            _ => json!({}),
        };
        if rules.contains(&Rule::Ipv4) {
            schema["format"] = "ipv4".into();
        }
        let reader = Reader::new(self.family, Mode::Exact);
        let tries = if self.one_in(40) { 1 } else { 40 };
        let mut value = Value::Null;
        for _ in 0..tries {
            value = self.values.of(&schema);
            if reader.fits(ty, rules, &value) {
                break;
            }
        }
        value
    }

    fn body(&mut self, body: &Body, rules: &[Rule], depth: usize) -> Value {
        let (tagging, variant) = match body {
            Body::Unit => return Value::Null,
            Body::Newtype(field) => {
                return self.value(&field.ty, &[rules, &field.rules].concat(), depth);
            }
            Body::Tuple(fields) => {
                return fields.iter().map(|it| self.value(&it.ty, &it.rules, depth + 1)).collect();
            }
            Body::Struct(fields) => {
                return Value::from_iter(fields.iter().flat_map(|it| self.members(it, depth)));
            }
            Body::Enum(tagging, variants) => (tagging, self.rng.choice(variants).unwrap()),
        };
        let (name, mut content) = (self.name(&variant.name), self.body(&variant.body, &[], depth));
        let mut value = match (tagging, &variant.body) {
            _ if variant.is_untagged => return content,
            (Tagging::Internal(tag) | Tagging::Adjacent(tag, _), Body::Unit) => {
                json!({ tag: name })
            }
            (Tagging::Adjacent(tag, key), _) => json!({ tag: name, key: content }),
            (Tagging::Internal(tag), _) => {
                content[tag] = name.into();
                content
            }
            (_, Body::Unit) => return name.into(),
            _ => return json!({ name: content }),
        };
        // Some hosts send every key that a merged schema lists.
        if self.is_sloppy
            && self.one_in(4)
            && let Some(field) =
                self.rng.choice(body.fields()).filter(|it| !it.name.wire.is_empty())
        {
            value.as_object_mut().unwrap().entry(&field.name.wire).or_insert(Value::Null);
        }
        value
    }

    fn members(&mut self, field: &Field, depth: usize) -> Map<String, Value> {
        let is_optional = field.fallback.is_some()
            || self.family.options(&field.ty) > 0 && field.role != Role::Required;
        let value = match field.role {
            Role::Skipped(_) => return Map::new(),
            Role::Flattened => {
                return self.value(&field.ty, &[], depth).as_object().unwrap().clone();
            }
            _ if depth > 6 && is_optional || self.one_in(if is_optional { 3 } else { 60 }) => {
                match (self.is_sloppy, self.rng.u8(..6)) {
                    (true, 0..3) => Value::Null,
                    (true, 3) if self.family.mode == Mode::Lenient => {
                        self.rng.choice(["", " ", "null"]).into()
                    }
                    _ => return Map::new(),
                }
            }
            _ => self.value(&field.ty, &field.rules, depth + 1),
        };
        Map::from_iter([(self.name(&field.name), value)])
    }

    fn somewhere<'v>(&mut self, value: &'v mut Value) -> &'v mut Value {
        let count = value.as_array().map_or(value.as_object().map_or(0, Map::len), Vec::len);
        if count == 0 || self.one_in(5) {
            return value;
        }
        let index = self.rng.usize(..count);
        self.somewhere(match value {
            Value::Array(items) => &mut items[index],
            _ => value.as_object_mut().unwrap().values_mut().nth(index).unwrap(),
        })
    }

    /// Makes one mistake.
    fn spoil(&mut self, call: &mut Value) {
        let other = self.somewhere(call).clone();
        let definition = self.rng.choice(&self.family.definitions).unwrap();
        let field = self.rng.choice(definition.body.fields()).filter(|it| !it.name.wire.is_empty());
        let key = field.map_or("stray".to_owned(), |field| self.name(&field.name));
        match (self.somewhere(call), self.rng.u8(..4)) {
            (Value::Object(members), 0) if !members.is_empty() => {
                let key = self.rng.choice(members.keys()).unwrap().clone();
                members.remove(&key);
            }
            (Value::Object(members), 1 | 2) => _ = members.insert(key, other),
            (Value::Array(items), 0) => _ = items.pop(),
            (Value::Array(items), 1 | 2) => items.extend(items.first().cloned()),
            (Value::Number(number), 0) => {
                *number = serde_json::Number::from_f64(number.as_f64().unwrap()).unwrap()
            }
            (place, 1) => *place = other,
            (place, _) => *place = self.values.anything(1),
        }
    }

    /// Sends one value in another form that a lenient tool may repair.
    fn mistype(&mut self, call: &mut Value) {
        let place = self.somewhere(call);
        match &*place {
            Value::Array(items) if items.len() == 1 => *place = items[0].clone(),
            Value::String(text) if text.len() > 2 && !text.starts_with(['[', '{']) => {
                *place = text.to_uppercase().into()
            }
            Value::String(text) if text.len() <= 2 => *place = self.rng.i8(..).into(),
            _ => {}
        }
    }

    /// Sends some scalars as text, and perhaps one array or object.
    fn stringify(&mut self, call: &mut Value) {
        for is_last in [false, false, true] {
            let place = self.somewhere(call);
            if place.is_number() || place.is_boolean() || is_last && !place.is_string() {
                *place = place.to_string().into();
            }
        }
    }
}
