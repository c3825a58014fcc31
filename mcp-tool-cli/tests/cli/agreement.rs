//! Imported tools compile, and accept what the originals accept.
//!
//! All the modules go into one program, which prints their definitions and decodes calls. The
//! `jsonschema` crate then judges generated values against the old and the new schemas.

use std::fmt::Write;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::corpus::{servers, suite_cases};
use crate::random::Random;
use crate::support::{items, library, numbered, package_path, read_json, run_on, tool, validator};

const VALUES_PER_SCHEMA: usize = 300;

struct Module {
    name: String,
    tools: Value,
    faithful: bool,
    /// For each tool, the arguments to try.
    calls: Vec<Vec<Value>>,
}

impl Module {
    fn both(name: &str, tools: &Value, random: &mut Random) -> [Self; 2] {
        let mut calls = |tool: &Value| {
            (0..VALUES_PER_SCHEMA).map(|_| random.instance(&tool["inputSchema"])).collect()
        };
        let faithful = Self {
            name: name.to_owned(),
            tools: tools.clone(),
            faithful: true,
            calls: items(tools).iter().map(&mut calls).collect(),
        };
        [
            faithful,
            Self {
                name: format!("{name}_closed"),
                tools: tools.clone(),
                faithful: false,
                calls: Vec::new(),
            },
        ]
    }
}

/// The schemas of the JSON Schema test suite, each as an argument, with the suite's own values.
/// Those that `import` refuses for their remote or dynamic references are left out.
fn suite() -> [Module; 2] {
    let (mut schemas, mut calls) = (Vec::new(), Vec::new());
    for (schema, values) in suite_cases() {
        let ran = run_on(&tool(schema.clone()), "import", &[]);
        if ran.status == 0 {
            schemas.push(schema);
            calls.push(values);
        } else {
            assert!(
                ["never fetch", "cannot be imported"]
                    .iter()
                    .any(|cause| ran.stderr.contains(cause)),
                "{schema} {ran:?}"
            );
        }
    }
    println!("{} schemas from the suite", schemas.len());
    let mut modules = Module::both("suite", &numbered(schemas), &mut Random::new(6));
    modules[0].calls = calls;
    modules
}

/// Tools whose plain types would each pass one of the derive's limits.
fn past_the_limits() -> Value {
    let object = |properties: Value| json!({ "type": "object", "properties": properties });
    let nested = |levels, wrap: &dyn Fn(Value) -> Value| {
        object(
            json!({ "a": (0..levels).fold(json!({ "type": "string" }), |inner, _| wrap(inner)) }),
        )
    };
    let each = |count: usize, schema: &dyn Fn(usize) -> Value| -> Value {
        (0..count).map(|index| (format!("d{index}"), schema(index))).collect()
    };
    let reference = |index: usize| json!({ "$ref": format!("#/$defs/d{index}") });
    let with_definitions = |mut root: Value, definitions| {
        root["$defs"] = definitions;
        root
    };
    let doubling = |index| match index {
        14 => json!({ "type": "string" }),
        _ => object(json!({ "l": reference(index + 1), "r": reference(index + 1) })),
    };
    let mut tools = numbered([
        nested(40, &|inner| object(json!({ "k": inner }))),
        nested(13, &|inner| object(json!({ "k": inner }))),
        nested(20, &|inner| json!({ "type": "object", "additionalProperties": inner })),
        object(each(1_100, &|_| json!({ "type": "boolean" }))),
        with_definitions(object(json!({ "a": reference(0) })), each(15, &doubling)),
        with_definitions(
            object(each(70, &reference)),
            each(70, &|index| object(json!({ "next": reference(index) }))),
        ),
    ]);
    for tool in tools.as_array_mut().unwrap() {
        tool["outputSchema"] = tool["inputSchema"].clone();
    }
    tools
}

/// The pointer and the name of each header in `schema`.
fn headers(schema: &Value, pointer: &str) -> Vec<(String, Value)> {
    let mut found = Vec::new();
    for (key, property) in schema["properties"].as_object().into_iter().flatten() {
        let pointer = format!("{pointer}/{key}");
        found.extend(property.get("x-mcp-header").map(|name| (pointer.clone(), name.clone())));
        found.extend(headers(property, &pointer));
    }
    found.sort_by(|a, b| a.0.cmp(&b.0));
    found
}

#[derive(Debug, Default)]
struct Tally {
    tools: usize,
    hand_written: usize,
    schemas: usize,
    valid: usize,
    invalid: usize,
    /// Calls that the schema rejects and the decoder forgives, as its default mode does.
    forgiven: usize,
    disagreements: Vec<String>,
}

#[test]
#[ignore = "reads ../shared, and runs cargo"]
fn imported_tools_compile_and_agree() {
    let mut random = Random::new(4);
    let mut generated = numbered((0..150).map(|_| random.root()));
    generated
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|tool| tool["outputSchema"] = random.root());
    let own = [
        ("library".to_owned(), library()["tools"].take()),
        ("awkward".to_owned(), read_json(&package_path("tests/fixtures/awkward.json"))),
        ("edges".to_owned(), read_json(&package_path("tests/fixtures/edges.json"))),
        ("large".to_owned(), past_the_limits()),
        ("generated".to_owned(), generated),
    ];
    let real = servers();
    let mut modules: Vec<_> = real
        .iter()
        .chain(&own)
        .flat_map(|(name, tools)| Module::both(name, tools, &mut random))
        .collect();

    modules.extend(suite());

    let (mut of_real, mut of_own) = (Tally::default(), Tally::default());
    for (module, report) in
        modules.iter().zip(compile_and_run(&modules)).filter(|(module, _)| module.faithful)
    {
        let tally = if real.iter().any(|(name, _)| *name == module.name) {
            &mut of_real
        } else {
            &mut of_own
        };
        let notes = run_on(&module.tools, "import", &["--faithful"]).stderr;
        for (index, old) in items(&module.tools).iter().enumerate() {
            let name = old["name"].as_str().unwrap();
            let subjects = notes.lines().filter_map(|note| {
                note.strip_prefix("note: ")?.split_once(" keeps a hand-written")
            });
            let mut paths = subjects.filter_map(|(subject, _)| subject.strip_prefix(name));
            tally.hand_written +=
                usize::from(paths.any(|path| path.is_empty() || path.starts_with(['.', '('])));
            let results: Vec<_> =
                (0..VALUES_PER_SCHEMA).map(|_| random.instance(&old["outputSchema"])).collect();
            tally.add(old, &report[index], &module.calls[index], &results);
        }
    }
    let disagreements =
        [of_real.disagreements.split_off(0), of_own.disagreements.split_off(0)].concat();
    println!("real: {of_real:?}\nown: {of_own:?}");
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    assert_eq!(of_real.tools, 430);
    assert!(of_real.hand_written * 20 <= of_real.tools);
    assert!(of_real.valid.min(of_real.invalid) * 5 > of_real.valid + of_real.invalid);
}

impl Tally {
    fn add(&mut self, old: &Value, report: &Value, calls: &[Value], results: &[Value]) {
        let new = &report["definition"];
        self.tools += 1;
        assert_eq!(
            (&old["name"], old.get("outputSchema").is_some()),
            (&new["name"], new.get("outputSchema").is_some())
        );
        assert_eq!(headers(&old["inputSchema"], ""), headers(&new["inputSchema"], ""), "{old}");
        for (side, values) in [("inputSchema", calls), ("outputSchema", results)] {
            let Some(schema) = old.get(side) else { continue };
            let (was, is) = (validator(schema), validator(&new[side]));
            self.schemas += 1;
            for (index, value) in values.iter().enumerate() {
                let expected = was.is_valid(value);
                *if expected { &mut self.valid } else { &mut self.invalid } += 1;
                let decoded =
                    if side == "inputSchema" { report["decoded"][index] == true } else { expected };
                let is_forgiven =
                    decoded && !expected && readings(value).iter().any(|it| was.is_valid(it));
                self.forgiven += usize::from(is_forgiven);
                if is.is_valid(value) != expected || decoded != expected && !is_forgiven {
                    let (name, published) = (&old["name"], &new[side]);
                    self.disagreements.push(format!("{name} {side}: {value} was {expected}, decoded {decoded}\n  {schema}\n  {published}"));
                    break;
                }
            }
        }
    }
}

/// What the decoder may take `arguments` for: null stands for none at all, or for one left out.
fn readings(arguments: &Value) -> Vec<Value> {
    if arguments.is_null() { vec![json!({})] } else { without_nulls(arguments) }
}

/// `value` with each choice of its null members left out.
fn without_nulls(value: &Value) -> Vec<Value> {
    let steps: Vec<(Value, &Value)> = match value {
        Value::Object(members) => {
            members.iter().map(|(key, member)| (json!(key), member)).collect()
        }
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (json!(index), item)).collect()
        }
        _ => Vec::new(),
    };
    let mut forms = vec![value.clone()];
    for (step, inner) in steps {
        let earlier = forms.clone();
        for mut form in earlier.iter().filter(|_| inner.is_null()).cloned() {
            forms.extend(
                step.as_str().and_then(|key| form.as_object_mut()?.remove(key)).map(|_| form),
            );
        }
        for changed in without_nulls(inner).into_iter().skip(1) {
            for form in &earlier {
                let form = forms.push_mut(form.clone());
                match &step {
                    Value::String(key) => form[key] = changed.clone(),
                    index => form[index.as_u64().unwrap() as usize] = changed.clone(),
                }
            }
        }
    }
    forms
}

const MAIN: &str = r#"
fn report<T: mcp_tool::McpTool>(calls: &serde_json::Value) -> serde_json::Value {
    let definition: serde_json::Value = serde_json::from_str(T::DEFINITION).unwrap();
    let decoded: Vec<_> = calls.as_array().into_iter().flatten().map(|call| T::from_value(call).is_ok()).collect();
    serde_json::json!({ "definition": definition, "decoded": decoded })
}

fn main() {
    let calls: serde_json::Value = serde_json::from_reader(std::io::stdin().lock()).unwrap();
"#;

/// For each module and each tool in it, its `definition` and which calls were `decoded`.
fn compile_and_run(modules: &[Module]) -> Vec<Value> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("imported");
    fs::create_dir_all(folder.join("src")).unwrap();
    let write = |name: &str, contents: &str| fs::write(folder.join(name), contents).unwrap();
    let manifest = format!(
        "[package]\nname = 'imported'\nedition = '2024'\n[workspace]\n[profile.dev]\ndebug = false\n[dependencies]\n\
         mcp-tool = {{ path = '{}', features = ['raw-schema'] }}\nserde = {{ version = '1', features = ['derive'] }}\nserde_json = '1'\n",
        package_path("..").display(),
    );
    write("Cargo.toml", &manifest);
    fs::copy(package_path("../Cargo.lock"), folder.join("Cargo.lock")).unwrap();

    let (mut library, mut main) = ("#![deny(warnings)]\n".to_owned(), MAIN.to_owned());
    for (index, Module { name, tools, faithful, .. }) in modules.iter().enumerate() {
        let source = run_on(tools, "import", &["--faithful"][..usize::from(*faithful)]).success();
        write(&format!("src/{name}.rs"), &source);
        writeln!(library, "pub mod {name};").unwrap();
        let types = source
            .rsplit("toolbox![")
            .next()
            .unwrap()
            .split(|c: char| !c.is_alphanumeric())
            .filter(|it| !it.is_empty());
        let reports = types
            .enumerate()
            .map(|(tool, ty)| format!("report::<imported::{name}::{ty}>(&calls[{index}][{tool}])"));
        writeln!(
            main,
            "println!(\"{{}}\", serde_json::Value::from(vec![{}]));",
            reports.collect::<Vec<_>>().join(", ")
        )
        .unwrap();
    }
    write("src/lib.rs", &library);
    write("src/main.rs", &(main + "}"));
    write(
        "calls.json",
        &json!(modules.iter().map(|module| &module.calls).collect::<Vec<_>>()).to_string(),
    );

    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--offline", "--target-dir", "target"]).current_dir(&folder);
    let output = cargo.stdin(File::open(folder.join("calls.json")).unwrap()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let reports: Vec<_> = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .map(Result::unwrap)
        .collect();
    assert_eq!(reports.len(), modules.len());
    reports
}
