//! The calls that probe one tool: valid ones, and next to each those that break one rule.

use std::collections::{HashSet, VecDeque};

use anyhow::{Context, Result};
use indexmap::IndexSet;
use jsonschema::Validator;
use serde::Serialize;
use serde_json::Value;

use super::rules::Rule;
use crate::headers::{self, Header};
use crate::pointer;
use crate::schema::{Examples, Identity, JsonType, Node};
use crate::text::clip;
use crate::tool::{Side, Tool};

/// The most places in one tool's arguments that are probed, the outermost first.
const MOST_PLACES: usize = 500;

pub struct Plan<'a> {
    pub tool: Tool<'a>,
    /// The first is the plainest, or the user's. The others add an optional part to it.
    pub valid: IndexSet<Value>,
    pub cases: Vec<Case>,
    /// The rules for which no call was found that breaks them alone.
    pub untried: Vec<Target>,
}

/// One rule at one place in the arguments.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Target {
    /// Such as `arguments.filters[].year`.
    pub path: String,
    pub rule: String,
}

pub struct Case {
    pub target: Target,
    pub arguments: Value,
    /// The headers, if it is they that are wrong.
    pub wrong_headers: Option<Vec<Header>>,
    /// The index of the valid call that this differs from by its one fault.
    pub control: usize,
}

impl<'a> Plan<'a> {
    /// Starts from the `given` call, which is valid, or else makes one up.
    pub fn new(tool: Tool<'a>, given: Option<&Value>) -> Result<Self> {
        let document = tool.document(Side::Input)?.context("the tool has no inputSchema")?;
        let judge = tool.validator(Side::Input)?.context("the tool has no inputSchema")?;
        let call = given.cloned().or_else(|| Examples::of(&document)).filter(Value::is_object);
        let call = call.context("no valid call was found")?;

        let plan = Self {
            tool,
            valid: IndexSet::from([call.clone()]),
            cases: Vec::new(),
            untried: Vec::new(),
        };
        let root = Place {
            node: document.node().narrowed_to(JsonType::Object),
            path: "arguments".to_owned(),
            pointer: String::new(),
            call,
            around: Vec::new(),
        };
        Ok(Planner {
            plan,
            judge,
            seen: HashSet::new(),
            pending: VecDeque::from([root]),
            room: MOST_PLACES,
        }
        .finish())
    }

    /// The headers that a client sends with `arguments`.
    pub fn headers(&self, arguments: &Value) -> Vec<Header> {
        headers::for_call(&self.tool.0[Side::Input.key()], arguments)
    }

    /// Adds, for each header, a call in which it differs from the body and one that lacks it.
    pub fn add_header_cases(&mut self) {
        for mirrored in headers::mirrored(&self.tool.0[Side::Input.key()]) {
            let mut calls = self.valid.iter().enumerate();
            let found =
                calls.find_map(|(index, call)| Some((index, call, mirrored.for_call(call)?)));
            let path = format!("arguments.{}", mirrored.path.join("."));
            let Some((control, call, (name, value))) = found else {
                self.untried.push(Target { path, rule: format!("the header {}", mirrored.name) });
                continue;
            };
            let other = match (value.parse::<bool>(), value.parse::<i64>()) {
                (Ok(boolean), _) => (!boolean).to_string(),
                (_, Ok(integer)) => (integer ^ 1).to_string(),
                _ => if value == "other" { "another" } else { "other" }.to_owned(),
            };
            for (rule, replacement) in [("equals the argument", Some(other)), ("is sent", None)] {
                let mut headers = self.headers(call);
                headers.retain(|header| header.0 != name);
                headers.extend(replacement.map(|value| (name.clone(), value)));
                let target = Target { path: path.clone(), rule: format!("{name} {rule}") };
                self.cases.push(Case {
                    target,
                    arguments: call.clone(),
                    wrong_headers: Some(headers),
                    control,
                });
            }
        }
    }
}

/// One value in a valid call.
#[derive(Clone)]
struct Place<'a> {
    node: Node<'a>,
    path: String,
    /// Where the value is in `call`.
    pointer: String,
    call: Value,
    /// The containers above it, so that a recursive type is probed once.
    around: Vec<Identity>,
}

impl Place<'_> {
    fn value(&self) -> &Value {
        self.call.pointer(&self.pointer).unwrap_or(&Value::Null)
    }

    /// The whole call, with `value` here.
    fn call_with(&self, value: Value) -> Value {
        let mut call = self.call.clone();
        if let Some(slot) = call.pointer_mut(&self.pointer) {
            *slot = value;
        }
        call
    }
}

struct Planner<'t, 'a> {
    plan: Plan<'t>,
    /// Leaves formats unchecked, so that no call counts as bad for its format alone.
    judge: Validator,
    seen: HashSet<Target>,
    pending: VecDeque<Place<'a>>,
    /// How many more places may be queued.
    room: usize,
}

impl<'t, 'a> Planner<'t, 'a> {
    fn finish(mut self) -> Plan<'t> {
        while let Some(place) = self.pending.pop_front() {
            self.visit(&place);
        }
        self.plan
    }

    fn give_up(&mut self, path: String) {
        self.plan.untried.push(Target { path, rule: "every rule".to_owned() });
    }

    fn visit(&mut self, place: &Place<'a>) {
        let Some(mut alternatives) = place.node.alternatives() else {
            return self.give_up(place.path.clone());
        };
        if alternatives.len() > 1 {
            alternatives.retain(|it| it.kind() != Some(JsonType::Null));
        }
        for node in alternatives.into_iter().filter(|it| !place.around.contains(&it.identity())) {
            let tag = node
                .tags()
                .first()
                .filter(|_| node.is_branch())
                .map(|(key, value)| format!("({key}={value})"));
            let path = clip(&(place.path.clone() + &tag.unwrap_or_default()), 200);
            let call = match node.accepts(place.value()) {
                true => Some(place.call.clone()),
                false => self.valid_call(place, Examples::careful().one(&node)),
            };
            let Some(call) = call else {
                self.give_up(path);
                continue;
            };
            let place = Place { node, path, call, ..place.clone() };
            self.break_rules(&place);
            self.enter(&place);
        }
    }

    fn valid_call(&self, place: &Place, value: Option<Value>) -> Option<Value> {
        Some(place.call_with(value?)).filter(|call| self.judge.is_valid(call))
    }

    fn break_rules(&mut self, place: &Place) {
        for rule in Rule::all(&place.node) {
            // Arguments that are not an object make a malformed request, not a bad call.
            if place.pointer.is_empty() && matches!(rule, Rule::Keyword("type")) {
                continue;
            }
            let target = Target { path: place.path.clone(), rule: rule.describe(&place.node) };
            if !self.seen.insert(target.clone()) {
                continue;
            }
            let mut calls =
                rule.breakers(&place.node, place.value()).into_iter().map(|it| place.call_with(it));
            match calls.find(|call| call.is_object() && !self.judge.is_valid(call)) {
                Some(arguments) => {
                    let (control, _) = self.plan.valid.insert_full(place.call.clone());
                    self.plan.cases.push(Case { target, arguments, wrong_headers: None, control });
                }
                None => self.plan.untried.push(target),
            }
        }
    }

    /// Queues the members or the items of the value at `place`, making up those that it lacks.
    fn enter(&mut self, place: &Place<'a>) {
        let (node, value) = (&place.node, place.value());
        if node.literals().is_some() {
            return;
        }
        if let Some(members) = value.as_object() {
            let declared = node.property_names();
            for name in &declared {
                self.queue_member(place, node.property(name), name, &format!(".{name}"));
            }
            let existing = members.keys().find(|key| !declared.contains(key.as_str())).cloned();
            if let Some(key) =
                existing.or_else(|| Some(Examples::careful().extra_member(node, 0)?.0))
            {
                self.queue_member(place, node.other_properties(), &key, ".*");
            }
        } else if value.is_array() {
            for index in 0..=node.tuple_length() {
                let step = if index < node.tuple_length() {
                    format!("[{index}]")
                } else {
                    "[]".to_owned()
                };
                let length = node.count(JsonType::Array).nearest(index + 1);
                let longer = || Examples::careful().sized(node, JsonType::Array, length);
                if index < length {
                    let holder = || value.get(index).map(|_| value.clone()).or_else(longer);
                    self.queue(place, node.item(index), &index.to_string(), &step, holder);
                }
            }
        }
    }

    fn queue_member(&mut self, object: &Place<'a>, node: Node<'a>, key: &str, step: &str) {
        self.queue(object, node.clone(), key, step, || {
            let mut holder = object.value().clone();
            if holder.get(key).is_none() {
                holder[key] = Examples::careful().one(&node)?;
            }
            Some(holder)
        });
    }

    /// Queues what is at `key` in `holder`, which is to take the place of the `parent`'s value.
    fn queue(
        &mut self,
        parent: &Place<'a>,
        node: Node<'a>,
        key: &str,
        step: &str,
        holder: impl FnOnce() -> Option<Value>,
    ) {
        if node.is_anything() || node.is_nothing() {
            return;
        }
        let path = format!("{}{step}", parent.path);
        let Some(call) = self.valid_call(parent, (self.room > 0).then(holder).flatten()) else {
            return self.give_up(path);
        };
        self.room -= 1;
        let around = [&parent.around[..], &[parent.node.identity()]].concat();
        self.pending.push_back(Place {
            node,
            path,
            pointer: pointer::join(&parent.pointer, key),
            call,
            around,
        });
    }
}
