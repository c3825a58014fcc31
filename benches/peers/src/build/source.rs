//! The source of a server with many tools, written for each stack of libraries.

use crate::cargo::LIBRARY;

#[derive(Clone, Copy, PartialEq)]
pub enum Stack {
    Ours,
    Schemars,
    Jsonschema,
}

/// A program to build, and how to tell that it works.
pub struct Server {
    pub stack: Stack,
    pub source: String,
    pub tools: usize,
    pub in_every_schema: &'static str,
    /// Calls, and whether any tool accepts each.
    pub verdicts: [(String, bool); 2],
}

/// A name, a type, the rule as schemars calls it, and a value that keeps to it.
const FIELDS: [(&str, &str, &str, &str); 8] = [
    ("name", "String", "length", r#""web""#),
    ("query", "String", "length", r#""status""#),
    ("cursor", "Option<String>", "length", r#""next""#),
    ("limit", "u32", "range", "10"),
    ("offset", "Option<u64>", "range", "20"),
    ("priority", "i32", "range", "3"),
    ("weight", "f64", "range", "1.5"),
    ("labels", "Vec<String>", "length", r#"["bug"]"#),
];

impl Stack {
    pub const ALL: [Self; 3] = [Self::Ours, Self::Schemars, Self::Jsonschema];

    pub fn name(self) -> &'static str {
        match self {
            Self::Ours => "mcp-tool",
            Self::Schemars => "serde-schemars",
            Self::Jsonschema => "serde-schemars-jsonschema",
        }
    }

    pub fn dependencies(self) -> String {
        const SERDE: &str = "serde = { version = \"1\", features = [\"derive\"] }\nserde_json = \"1\"\nschemars = \"1\"\n";
        match self {
            Self::Ours => format!("mcp-tool = {{ path = {LIBRARY:?} }}\nserde_json = \"1\"\n"),
            Self::Schemars => SERDE.to_owned(),
            // Its default features would add an HTTP client and TLS, which a server has no need of.
            Self::Jsonschema => {
                format!("{SERDE}jsonschema = {{ version = \"0.68\", default-features = false }}\n")
            }
        }
    }

    /// A program that prints the schema of each of `tools`, then whether it accepts the first argument.
    pub fn program(self, tools: &[String], definitions: &str) -> String {
        let serve = match self {
            Self::Ours => include_str!("../../templates/ours.rs"),
            Self::Schemars => include_str!("../../templates/schemars.rs"),
            Self::Jsonschema => include_str!("../../templates/jsonschema.rs"),
        };
        let calls: String = tools.iter().map(|tool| format!("    serve::<{tool}>,\n")).collect();
        let main = include_str!("../../templates/main.rs");
        format!("{main}\n{serve}\nconst TOOLS: &[Serve] = &[\n{calls}];\n{definitions}")
    }

    /// A server of that many made-up tools, each with 8 bounded fields.
    pub fn uniform_server(self, tools: usize) -> Server {
        let names: Vec<_> = (0..tools).map(|index| format!("Tool{index}")).collect();
        let definitions: String = (0..tools).map(|index| self.tool(index)).collect();
        Server {
            stack: self,
            source: self.program(&names, &definitions),
            tools,
            in_every_schema: "maxLength",
            verdicts: [(good_call(), true), (call_out_of_bounds(), self == Self::Schemars)],
        }
    }

    /// Names and bounds differ from tool to tool, so that the compiler cannot merge them.
    fn tool(self, index: usize) -> String {
        let derive = match self {
            Self::Ours => "#[derive(mcp_tool::McpTool)]",
            _ => {
                "#[derive(serde::Deserialize, schemars::JsonSchema)]\n#[serde(deny_unknown_fields)]"
            }
        };
        let fields = FIELDS.map(|(name, kind, rule, _)| {
            let bounds = format!("min = 1, max = {}", 100 + index);
            let attribute = match self {
                Self::Ours => format!("mcp({bounds})"),
                _ => format!("schemars({rule}({bounds}))"),
            };
            format!("    /// The {name} that operation {index} works with.\n    #[{attribute}]\n    pub {name}_{index}: {kind},\n")
        });
        format!(
            "\n/// Run operation {index} on a project.\n{derive}\npub struct Tool{index} {{\n{}}}\n",
            fields.concat()
        )
    }
}

/// A call that only the first tool accepts.
fn good_call() -> String {
    format!("{{{}}}", FIELDS.map(|(name, _, _, value)| format!(r#""{name}_0":{value}"#)).join(","))
}

fn call_out_of_bounds() -> String {
    good_call().replace(r#""web""#, r#""""#)
}
