//! Seeded values for a schema: mostly valid, with near misses mixed in.

use fastrand::Rng;
use serde_json::{Map, Value, json};

const NUMBERS: &str = "[0, 1, -1, 2, 3, 9, 10, 127, 128, -129, 255, 256, 300, 32768, 2147483648,
    4294967296, 9007199254740991, 9007199254740992, 9007199254740993, 9007199254740994,
    -9007199254740992, 9223372036854775807, 9223372036854775808, 18446744073709551615,
    -9223372036854775808, 0.0, -0.0, 1.0, 5.0, 0.1, 0.3, 0.30000000000000004, 0.5, 0.7, 1.5, 2.25,
    -1.5, 1e-7, 1e-300, 1e15, 9007199254740992.0, 1e19, 1e39, 1e300]";

const STRINGS: &[&str] = &[
    "",
    "a",
    "b",
    "ab",
    "a1",
    "abc",
    "abcde",
    "b\n",
    "é",
    "éé",
    "💥💥💥",
    "a b",
    "\u{2028}",
    "\u{feff}x",
    "5",
    "true",
    "\"",
    "a\\",
    "\0",
    "a١",
    "-1",
    "01",
    "green",
    "Green",
];

const FORMATTED: &[(&str, &[&str])] = &[
    (
        "date-time",
        &["2024-02-29T23:59:60Z", "1999-12-31t15:59:60.5-08:00", "2026-07-28T09:30:00+05:30"],
    ),
    ("date", &["2024-02-29", "1900-02-28", "2026-12-31"]),
    ("time", &["23:59:60Z", "00:29:60+00:30", "09:30:00.25z"]),
    ("duration", &["P1Y2M3DT4H5M6S", "P2W", "PT1H2M", "P1D"]),
    ("email", &["a.b@example.com", "\"a b\"@x.org", "a@[192.0.2.1]", "a+b@[IPv6:::1]"]),
    ("hostname", &["example.com", "a-b.c", "a--b.example", "x"]),
    ("uri", &["https://u:p@example.com:80/a%20b?q#f", "urn:a:b", "x://[::1]/"]),
    ("uuid", &["67e55044-10b1-426f-9247-bb680e5fe0c8"]),
    ("ipv4", &["192.0.2.1", "10.0.0.255"]),
    ("ipv6", &["2001:db8::1", "::ffff:192.0.2.1"]),
];

pub struct Generator {
    rng: Rng,
    root: Value,
    numbers: Vec<Value>,
    /// One in this many choices goes wrong.
    odds: u32,
}

impl Generator {
    pub fn new(schema: Value, seed: u64) -> Self {
        let numbers = serde_json::from_str(NUMBERS).unwrap();
        Self { rng: Rng::with_seed(seed), root: schema, numbers, odds: 1 }
    }

    pub fn arguments(&mut self) -> Value {
        self.odds = self.pick(&[8, 25, 60, u32::MAX]);
        let root = std::mem::take(&mut self.root);
        let branches = root["anyOf"].as_array().map_or(std::slice::from_ref(&root), Vec::as_slice);
        let branch = &branches[self.rng.usize(..branches.len())];
        let value = self.object(branch, &root, 0);
        self.root = root;
        value
    }

    /// A value of the type that `schema` names, though perhaps not within its rules.
    pub fn of(&mut self, schema: &Value) -> Value {
        self.odds = u32::MAX;
        self.value(schema, schema, 0)
    }

    fn slips(&mut self) -> bool {
        self.rng.u32(..self.odds) == 0
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())].clone()
    }

    fn value(&mut self, schema: &Value, root: &Value, depth: u32) -> Value {
        if self.slips() || depth > 8 {
            return self.anything(2);
        }
        if let Some(target) = schema["$ref"].as_str() {
            return self.value(root.pointer(&target[1..]).unwrap(), root, depth + 1);
        }
        if let Some(branches) = schema["anyOf"].as_array() {
            let branch = &branches[self.rng.usize(..branches.len())];
            return self.value(branch, root, depth);
        }
        if let Some(values) = schema["enum"].as_array() {
            return self.pick(values);
        }
        match schema["type"].as_str() {
            Some("object") => self.object(schema, root, depth),
            Some("array") => self.array(schema, root, depth),
            Some("string") => self.string(schema).into(),
            Some("integer" | "number") => self.number(schema),
            Some("boolean") => self.rng.bool().into(),
            Some("null") => Value::Null,
            _ => self.anything(1),
        }
    }

    fn object(&mut self, schema: &Value, root: &Value, depth: u32) -> Value {
        let mut members = Vec::new();
        for (key, property) in schema["properties"].as_object().unwrap() {
            let is_required =
                schema["required"].as_array().is_some_and(|keys| keys.contains(&json!(key)));
            if if is_required { !self.slips() } else { self.rng.u8(..3) == 0 } {
                members.push((key.clone(), self.value(property, root, depth + 1)));
            }
        }
        let rest = &schema["additionalProperties"];
        let extras = if rest == false {
            usize::from(self.slips())
        } else {
            self.length(schema, "Properties")
        };
        for _ in 0..extras {
            let key = match schema["propertyNames"]["pattern"].is_string() && !self.slips() {
                true => self.rng.i8(..).to_string(),
                false => self.pick(STRINGS).to_owned(),
            };
            members.push((key, self.value(rest, root, depth + 1)));
        }
        self.rng.shuffle(&mut members);
        Value::Object(members.into_iter().collect())
    }

    fn array(&mut self, schema: &Value, root: &Value, depth: u32) -> Value {
        let mut items: Vec<Value> = Vec::new();
        for index in 0..self.length(schema, "Items") {
            let item = match schema["prefixItems"].get(index) {
                _ if index > 0 && self.slips() => self.pick(&items),
                item => self.value(item.unwrap_or(&schema["items"]), root, depth + 1),
            };
            items.push(item);
        }
        items.into()
    }

    fn length(&mut self, schema: &Value, of: &str) -> usize {
        let bound = |name: &str| schema[format!("{name}{of}")].as_u64().map(|bound| bound as usize);
        let (min, max) = (bound("min").unwrap_or(0), bound("max").unwrap_or(3));
        if self.slips() {
            self.pick(&[min.saturating_sub(1), max + 1])
        } else {
            self.rng.usize(min..=max)
        }
    }

    fn string(&mut self, schema: &Value) -> String {
        let Some((_, samples)) = FORMATTED.iter().find(|(name, _)| schema["format"] == *name)
        else {
            return match self.rng.bool() {
                true => self.pick(STRINGS).to_owned(),
                false => (0..self.length(schema, "Length"))
                    .map(|_| self.pick(&['a', 'z', 'é', '💥']))
                    .collect(),
            };
        };
        let mut text: Vec<char> = self.pick(samples).chars().collect();
        while self.rng.u8(..3) == 0 && !text.is_empty() {
            let at = self.rng.usize(..text.len());
            let other = self
                .rng
                .choice("01234569-+:./@%[]\"\\ TZPMDaé_".chars().collect::<Vec<_>>())
                .unwrap();
            match self.rng.u8(..3) {
                0 => _ = text.remove(at),
                1 => text.insert(at, other),
                _ => text[at] = other,
            }
        }
        text.into_iter().collect()
    }

    fn number(&mut self, schema: &Value) -> Value {
        let edge =
            &schema[self.pick(&["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"])];
        match (self.rng.u8(..4), edge.as_i64(), edge.as_f64()) {
            (0, Some(edge), _) => json!(edge + self.rng.i64(-1..=1)),
            (0, _, Some(edge)) => json!(self.pick(&[edge.next_down(), edge, edge.next_up()])),
            (1, ..) => self.numbers[self.rng.usize(..self.numbers.len())].clone(),
            (2, ..) if schema["type"] == "number" => json!(f64::from(self.rng.u8(..30)) / 20.0),
            _ => json!(self.rng.u8(1..5)),
        }
    }

    /// Any value, with at most this many levels of arrays and objects.
    pub fn anything(&mut self, levels: u32) -> Value {
        let count = self.rng.usize(..3);
        match self.rng.u8(..if levels == 0 { 4 } else { 6 }) {
            0 => Value::Null,
            1 => self.rng.bool().into(),
            2 => self.numbers[self.rng.usize(..self.numbers.len())].clone(),
            3 => self.pick(STRINGS).into(),
            4 => (0..count).map(|_| self.anything(levels - 1)).collect(),
            _ => {
                let members =
                    (0..count).map(|_| (self.pick(STRINGS).to_owned(), self.anything(levels - 1)));
                members.collect::<Map<_, _>>().into()
            }
        }
    }

    /// `value` as text, with keys in any order, stray white space and needless escapes.
    pub fn text(&mut self, value: &Value) -> String {
        let gap = self.pick(&["", "", " ", "\r\n\t"]);
        match value {
            Value::Array(items) => {
                let items: Vec<_> = items.iter().map(|item| self.text(item)).collect();
                format!("[{gap}{}]", items.join(&format!(",{gap}")))
            }
            Value::Object(members) => {
                let member = |(key, value): (&String, _)| {
                    format!("{}{gap}:{gap}{}", self.text(&json!(key)), self.text(value))
                };
                let mut members: Vec<_> = members.iter().map(member).collect();
                self.rng.shuffle(&mut members);
                format!("{{{}{gap}}}", members.join(","))
            }
            Value::String(text) if self.rng.u8(..8) == 0 => {
                let escapes: String =
                    text.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect();
                format!("\"{escapes}\"")
            }
            scalar => scalar.to_string(),
        }
    }
}
