//! What each host demands beyond the protocol, and where that was read.

use jsonschema::Draft;

use super::host_checks::Check;
use super::host_limits::{Measure, Naming};
use super::quality::LARGE_SCHEMA_BYTES;
use super::rules::{self, Level, Rule};
use Check::*;
use Host::*;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Host {
    Openai,
    OpenaiStrict,
    Codex,
    Anthropic,
    AnthropicStrict,
    ClaudeCode,
    Gemini,
    GeminiParameters,
    GeminiCli,
    #[value(alias = "vs-code", alias = "copilot")]
    Vscode,
    Cursor,
    ClaudeDesktop,
    ClaudeDirectory,
    LlamaCpp,
    TypescriptSdk,
}

impl Host {
    /// Whether a rule for every host asks for something that this one refuses.
    pub fn contradicts(self, rule: &Rule) -> bool {
        let contradicted: &[Rule] = match self {
            AnthropicStrict => {
                &[rules::UNBOUNDED_STRING, rules::UNBOUNDED_NUMBER, rules::UNBOUNDED_ARRAY]
            }
            GeminiParameters => &[rules::NULLABLE_KEYWORD, rules::OPEN_OBJECT],
            _ => &[],
        };
        contradicted.iter().any(|it| it.id == rule.id)
    }
}

#[derive(PartialEq)]
pub enum Mark {
    /// Breaking it fails a request, or drops a tool, on a common host in its usual mode. So it is
    /// checked when no host is named.
    Common,
    /// Known only from users' reports, not from the vendor's documentation or code.
    Reported,
    /// It holds for output schemas too.
    BothSides,
    /// It holds for output schemas alone.
    Output,
}

pub struct HostRule {
    pub rule: Rule,
    pub hosts: &'static [Host],
    pub marks: &'static [Mark],
    pub check: Check,
    /// What the host does about it, which completes the sentence that the check starts.
    pub consequence: &'static str,
    pub fix: &'static str,
}

/// A row is: id, marks, hosts, check, consequence, fix, source.
macro_rules! rules {
    ($($id:literal $($mark:ident)* [$($host:ident),+] $check:expr, $consequence:literal, $fix:expr, $source:expr;)*) => {
        pub static RULES: &[HostRule] = &[$(HostRule {
            rule: Rule { id: $id, level: Level::Host, source: Some($source) },
            hosts: &[$($host),+],
            marks: &[$(Mark::$mark),*],
            check: $check,
            consequence: $consequence,
            fix: $fix,
        }),*];
    };
}

const OPENAI_HELPER: &str = "github.com/openai/openai-node, src/lib/transform.ts";
const OPENAI_GUIDE: &str = "developers.openai.com/api/docs/guides/structured-outputs";
const ANTHROPIC_RULES: &str =
    "platform.claude.com/docs/en/build-with-claude/structured-outputs/schema-rules";
const ANTHROPIC_HELPER: &str =
    "github.com/anthropics/anthropic-sdk-python, src/anthropic/lib/_parse/_transform.py";
const CLAUDE_CODE: &str = "code.claude.com/docs/en/mcp";
const GEMINI_TYPES: &str = "github.com/googleapis/python-genai, google/genai/types.py";
const VSCODE_SERVER: &str =
    "github.com/microsoft/vscode, src/vs/workbench/contrib/mcp/common/mcpServer.ts";
const VSCODE_NORMALIZER: &str =
    "github.com/microsoft/vscode-copilot-chat, src/extension/tools/common/toolSchemaNormalizer.ts";

const RENAME: &str = "rename the tool";
const RENAME_KEY: &str = "rename the argument";
const CLOSE: &str = r#"set "additionalProperties": false; turn a map into an array of entries"#;
const DESCRIBE: &str = "say it in the description, and check it in the server";
const MERGE: &str =
    "make the root one plain object, with the union inside a property or merged under a tag";
const ADD_ITEMS: &str = "give the array an `items` schema";
const SPLIT: &str = "split the tool, or simplify its arguments";
const SPELL_OUT: &str = "spell out the characters, and check the rest in the server";
const ONE_TYPE: &str = "give it one type, or an anyOf of typed branches";

const ANTHROPIC_FORMATS: &[&str] =
    &["uri", "date-time", "date", "time", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"];
/// The same but for `uri`.
const OPENAI_FORMATS: &[&str] = ANTHROPIC_FORMATS.split_at(1).1;
const UNIONS: &[&str] = &["anyOf", "oneOf", "allOf"];

const fn naming(punctuation: &'static str, most: usize) -> Naming {
    Naming { punctuation: Some(punctuation), most, starts_with_letter: false, prefix: |_| 0 }
}

const fn prefixed(most: usize, prefix: fn(Option<usize>) -> usize) -> Naming {
    Naming { punctuation: None, most, starts_with_letter: false, prefix }
}

rules! {
    "openai/name" Common [Openai, OpenaiStrict] Name(naming("_-", 64)),
        "OpenAI refuses the request", RENAME, "github.com/openai/openai-node, src/resources/shared.ts";
    "openai/root" Common Reported [Openai] RootKeywords(&["anyOf", "oneOf", "allOf", "enum", "not"]),
        "OpenAI refuses the request", MERGE, "users' reports, as in github.com/inboxapi/cli/issues/106";
    "openai/root-properties" Common Reported [Openai] RootWithoutProperties,
        "OpenAI refuses the request", r#"add "properties": {}"#, "users' reports of the API's error \"object schema missing properties\"";
    "openai/array-items" Common Reported [Openai] ArrayWithoutItems,
        "OpenAI refuses the request", ADD_ITEMS, "users' reports, as in github.com/ruvnet/ruflo/issues/1294";
    "openai/pattern" Reported [Openai, OpenaiStrict] AdvancedPattern,
        "OpenAI has refused such patterns", SPELL_OUT,
        "users' reports, as in github.com/langfuse/langfuse/issues/14770";

    "openai-strict/open-object" [OpenaiStrict] OpenObject, "OpenAI's strict mode needs every object closed", CLOSE, OPENAI_HELPER;
    "openai-strict/optional" [OpenaiStrict] OptionalProperty,
        "OpenAI's strict mode needs every property required", "require it, and allow null", OPENAI_HELPER;
    "openai-strict/root" [OpenaiStrict] RootKeywords(UNIONS), "OpenAI's strict mode allows only nested unions", MERGE, OPENAI_HELPER;
    "openai-strict/composition" [OpenaiStrict] Keywords(&["oneOf", "allOf"]),
        "OpenAI's strict mode takes it only where its helper can rewrite it", "use anyOf, or merge the schemas", OPENAI_HELPER;
    "openai-strict/keyword" [OpenaiStrict] Keywords(&[
            "prefixItems", "not", "if", "then", "else", "uniqueItems", "contains", "propertyNames",
            "patternProperties", "minProperties", "maxProperties", "contentEncoding", "contentMediaType",
            "contentSchema", "unevaluatedItems", "unevaluatedProperties",
        ]), "OpenAI's strict helper refuses that", DESCRIBE, OPENAI_HELPER;
    "openai-strict/boolean-schema" [OpenaiStrict] BooleanSchema, "OpenAI's strict helper refuses that", ONE_TYPE, OPENAI_HELPER;
    "openai-strict/array-items" [OpenaiStrict] ArrayWithoutItems, "OpenAI's strict helper refuses that", ADD_ITEMS, OPENAI_HELPER;
    "openai-strict/format" [OpenaiStrict] FormatOutside(OPENAI_FORMATS),
        "OpenAI's strict mode does not support it", DESCRIBE, OPENAI_GUIDE;
    "openai-strict/ref-sibling" Reported [OpenaiStrict] Beside("$ref", |key| key != "$defs"),
        "OpenAI's strict mode has refused that", "inline the definition", "users' reports, as in github.com/GREsau/schemars/issues/473";
    "openai-strict/properties" [OpenaiStrict] PerTool(Measure::Properties, 5_000), "OpenAI's strict mode refuses that", SPLIT, OPENAI_GUIDE;
    "openai-strict/depth" [OpenaiStrict] PerTool(Measure::Levels, 10), "OpenAI's strict mode refuses that", SPLIT, OPENAI_GUIDE;
    "openai-strict/enum-values" [OpenaiStrict] PerTool(Measure::EnumValues, 1_000), "OpenAI's strict mode refuses that", SPLIT, OPENAI_GUIDE;
    "openai-strict/characters" [OpenaiStrict] PerTool(Measure::NameCharacters, 120_000), "OpenAI's strict mode refuses that", SPLIT, OPENAI_GUIDE;

    "codex/dropped-keyword" [Codex] KeywordsOutside(&[
            "type", "description", "enum", "const", "items", "minItems", "properties", "required",
            "additionalProperties", "anyOf", "oneOf", "allOf", "$ref", "$defs", "definitions", "$schema", "title",
        ]), "Codex removes that before the model sees it", "say it in the description too",
        "github.com/openai/codex, codex-rs/tools/src/json_schema/types.rs";
    "codex/untyped" [Codex] Untyped, "Codex turns it into a string or an empty schema", ONE_TYPE,
        "github.com/openai/codex, codex-rs/tools/src/json_schema.rs";
    "codex/array-items" [Codex] ArrayWithoutItems, "Codex makes its items strings", ADD_ITEMS,
        "github.com/openai/codex, codex-rs/tools/src/json_schema.rs";
    "codex/size" [Codex] PerTool(Measure::SchemaBytes, LARGE_SCHEMA_BYTES),
        "Codex removes its descriptions, then its structure", SPLIT,
        "github.com/openai/codex, codex-rs/tools/src/json_schema/compaction.rs";

    "anthropic/name" Common [Anthropic, AnthropicStrict] Name(naming("_-", 128)),
        "Anthropic's API refuses the request", RENAME, "platform.claude.com/docs/agents-and-tools/tool-use/define-tools";
    "anthropic/root" Common [Anthropic, AnthropicStrict] RootKeywords(UNIONS), "Anthropic's API refuses the request", MERGE, CLAUDE_CODE;
    "anthropic/argument-name" Common [Anthropic, AnthropicStrict, ClaudeCode] ArgumentNames(naming("_.-", 64)),
        "Anthropic's API refuses the request, and Claude Code drops the tool", RENAME_KEY, CLAUDE_CODE;
    "anthropic/dialect" Common [Anthropic, AnthropicStrict, ClaudeCode] MetaSchema(Draft::Draft202012),
        "Anthropic checks every schema as 2020-12", "write the schema in 2020-12", CLAUDE_CODE;

    "anthropic-strict/open-object" [AnthropicStrict] OpenObject, "Anthropic's strict mode needs every object closed", CLOSE, ANTHROPIC_RULES;
    "anthropic-strict/keyword" [AnthropicStrict] Keywords(&[
            "oneOf", "not", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf",
            "minLength", "maxLength", "maxItems", "uniqueItems", "contains",
        ]), "Anthropic's strict mode refuses that", DESCRIBE, ANTHROPIC_RULES;
    "anthropic-strict/min-items" [AnthropicStrict] MinItemsAboveOne, "Anthropic's strict mode refuses that", DESCRIBE, ANTHROPIC_RULES;
    "anthropic-strict/enum" [AnthropicStrict] EnumOf("an array or an object", |value| value.is_array() || value.is_object()),
        "Anthropic's strict mode allows only scalars there", "describe the structure with a schema", ANTHROPIC_RULES;
    "anthropic-strict/typed-union" [AnthropicStrict] Beside("anyOf", |key| key == "type" || key == "properties"),
        "Anthropic's strict mode refuses that", "move it into each branch", ANTHROPIC_RULES;
    "anthropic-strict/recursion" [AnthropicStrict] Recursion, "Anthropic's strict mode refuses that", "unroll it to a fixed depth", ANTHROPIC_RULES;
    "anthropic-strict/format" [AnthropicStrict] FormatOutside(ANTHROPIC_FORMATS), "Anthropic's strict mode does not support it", DESCRIBE, ANTHROPIC_RULES;
    "anthropic-strict/pattern" [AnthropicStrict] AdvancedPattern, "Anthropic's strict mode allows only simple patterns", DESCRIBE, ANTHROPIC_RULES;
    "anthropic-strict/untyped" [AnthropicStrict] Untyped, "the SDK's transform_schema raises on that", ONE_TYPE, ANTHROPIC_HELPER;
    "anthropic-strict/type-array" [AnthropicStrict] TypeArray, "older releases of the SDK's transform_schema raise on that", ONE_TYPE, ANTHROPIC_HELPER;
    "anthropic-strict/ref-sibling" [AnthropicStrict] Beside("$ref", |key| key != "$defs" && key != "description"),
        "the SDK's transform_schema drops it", "inline the definition", ANTHROPIC_HELPER;
    "anthropic-strict/tools" [AnthropicStrict] PerServer(Measure::Tools, 20),
        "one strict request cannot hold them all", "make fewer tools strict", ANTHROPIC_RULES;
    "anthropic-strict/optional" [AnthropicStrict] PerServer(Measure::OptionalProperties, 24),
        "one strict request cannot hold them all", "require more arguments, or make fewer tools strict", ANTHROPIC_RULES;
    "anthropic-strict/unions" [AnthropicStrict] PerServer(Measure::UnionProperties, 16),
        "one strict request cannot hold them all", "give arguments one type, or make fewer tools strict", ANTHROPIC_RULES;

    "claude-code/name" Common [ClaudeCode] Name(prefixed(128, |server| "mcp____".len() + server.unwrap_or(1))),
        "Claude Code leaves the tool out", RENAME, CLAUDE_CODE;
    "claude-code/root" [ClaudeCode] RootKeywords(UNIONS), "Claude Code flattens it", MERGE, CLAUDE_CODE;
    "claude-code/description" [ClaudeCode] PerTool(Measure::DescriptionBytes, 2_048),
        "Claude Code cuts it there, or at 4,096 characters from 2.1.296", "shorten it, with what matters first",
        "github.com/anthropics/claude-code, CHANGELOG.md";
    "claude-code/boolean-schema" Common Reported BothSides [ClaudeCode] BooleanSchema,
        "Claude Code has refused the whole list", ONE_TYPE, "users' reports, as in github.com/anthropics/claude-code/issues/92900";
    "claude-code/untyped" Reported [ClaudeCode] Untyped,
        "Claude Code sends its values as strings", ONE_TYPE, "users' reports, as in github.com/anthropics/claude-code/issues/82652";
    "claude-code/large-integer" Reported Output [ClaudeCode] LargeInteger,
        "Claude Code rounds such values", "send it as a string, or bound it", "users' reports, as in github.com/anthropics/claude-code/issues/78762";

    "claude-desktop/name" Common Reported [ClaudeDesktop] Name(naming("_-", 64)),
        "claude.ai and Claude Desktop have refused such names", RENAME, "users' reports, as in github.com/icoretech/warden-mcp/issues/33";
    "claude-directory/annotations" [ClaudeDirectory] TitleAndHints,
        "Claude's directory of connectors refuses the server", "give it a title, and readOnlyHint or destructiveHint",
        "github.com/anthropics/claude-plugins-official, directory-checklist.md";

    "gemini/name" Common [Gemini, GeminiParameters] Name(Naming { starts_with_letter: true, ..naming("_.:-", 128) }),
        "Gemini refuses the request", RENAME, GEMINI_TYPES;
    "gemini/argument-name" [Gemini, GeminiParameters, GeminiCli] ArgumentNames(Naming { starts_with_letter: true, ..naming("_", 64) }),
        "Gemini's reference does not allow that", RENAME_KEY, GEMINI_TYPES;
    "gemini/empty-enum-value" Common Reported [Gemini, GeminiParameters, GeminiCli] EnumOf("the empty string", |value| value == ""),
        "Gemini has refused the request", "remove that value, and make the argument optional", "users' reports";
    "gemini/pattern" Reported [Gemini, GeminiParameters, GeminiCli] AdvancedPattern,
        "Vertex has refused such patterns", SPELL_OUT, "users' reports";

    "gemini-parameters/keyword" [GeminiParameters] KeywordsOutside(&[
            "type", "nullable", "format", "title", "description", "default", "example", "enum", "items",
            "properties", "required", "anyOf", "pattern", "minimum", "maximum", "minLength", "maxLength",
            "minItems", "maxItems", "minProperties", "maxProperties", "propertyOrdering", "additionalProperties",
        ]), "Gemini's `parameters` field has no such key", "send the schema as parametersJsonSchema", GEMINI_TYPES;
    "gemini-parameters/additional-properties" [GeminiParameters] Keywords(&["additionalProperties"]),
        "only Vertex takes that in `parameters`", "send the schema as parametersJsonSchema",
        "github.com/googleapis/python-genai, google/genai/_transformers.py";
    "gemini-parameters/type-array" [GeminiParameters] TypeArray, "Gemini's `parameters` field takes one type", ONE_TYPE, GEMINI_TYPES;
    "gemini-parameters/enum" [GeminiParameters] EnumOf("a value that is not a string", |value| !value.is_string()),
        "Gemini's `parameters` field takes only strings there", DESCRIBE, GEMINI_TYPES;
    "gemini-parameters/empty-object" Reported [GeminiParameters] EmptyObject,
        "Gemini has refused that in `parameters`", "declare its properties", "users' reports, as in github.com/MarkusPfundstein/mcp-obsidian/issues/21";
    "gemini-parameters/typed-union" Reported [GeminiParameters] Beside("anyOf", |key| key == "type"),
        "Gemini has refused that in `parameters`", "move it into each branch", "users' reports, as in github.com/google-gemini/gemini-cli/issues/4121";

    "gemini-cli/name" [GeminiCli] Name(prefixed(63, |server| "mcp_".len() + server.map_or(0, |length| length + 1))),
        "Gemini CLI cuts out its middle", RENAME, "github.com/google-gemini/gemini-cli, packages/core/src/tools/mcp-tool.ts";
    "gemini-cli/dialect" [GeminiCli] NewerThanDraft7,
        "Gemini CLI checks calls as draft 7 unless $schema says otherwise", "name 2020-12 in $schema",
        "github.com/google-gemini/gemini-cli, packages/core/src/utils/schemaValidator.ts";
    "gemini-cli/ref" Reported [GeminiCli] Keywords(&["$ref"]),
        "such requests have failed", "inline the definition", "users' reports, as in github.com/google-gemini/gemini-cli/issues/13326";
    "gemini-cli/wait-for-previous" [GeminiCli] ClosedAgainst("wait_for_previous"),
        "Gemini CLI adds that argument to calls", "drop it in the server before checking a call, as #[derive(McpTool)] does",
        "github.com/google-gemini/gemini-cli, packages/core/src/tools/tools.ts";

    "vscode/name" [Vscode] Name(Naming { prefix: |server| server.map_or(18, |length| 18.min(length + "mcp__".len())), ..naming("_-", 64) }),
        "VS Code rewrites it, which can make two names the same", RENAME, VSCODE_SERVER;
    "vscode/dialect" Common [Vscode] MetaSchema(Draft::Draft7), "VS Code leaves the tool out", "use keywords that draft 7 also allows", VSCODE_SERVER;
    "vscode/named-dialect" Reported [Vscode] Names2020,
        "VS Code has left such tools out", "remove $schema, since 2020-12 is the default", "users' reports, as in github.com/firecrawl/firecrawl-mcp-server/issues/112";
    "vscode/array-items" Common [Vscode] ArrayWithoutItems, "VS Code fails the request", ADD_ITEMS, VSCODE_NORMALIZER;
    "vscode/root" [Vscode] RootKeywords(&["anyOf", "oneOf", "allOf", "not", "if", "then", "else"]), "VS Code deletes that", MERGE, VSCODE_NORMALIZER;
    "vscode/gpt4-keyword" [Vscode] Keywords(&[
            "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "pattern", "format", "default",
        ]), "VS Code deletes that for GPT-4 models", "say it in the description too", VSCODE_NORMALIZER;
    "vscode/gpt4-description" [Vscode] LongDescription(1_024), "VS Code cuts it there for GPT-4 models", "shorten it", VSCODE_NORMALIZER;
    "vscode/tools" Common [Vscode] PerServer(Measure::Tools, 128), "VS Code cannot send them all in one request", "serve fewer tools",
        "github.com/microsoft/vscode-copilot-chat, src/platform/configuration/common/configurationService.ts";

    "cursor/name" Reported [Cursor] Name(prefixed(59, |server| server.unwrap_or(0))),
        "Cursor has hidden such tools", RENAME, "users' reports, as in github.com/ComposioHQ/composio/issues/2788";
    "cursor/type-array" Reported [Cursor] TypeArray,
        "Cursor has refused valid values for it", ONE_TYPE, "users' reports, as in github.com/cursor/cursor/issues/3778";
    "cursor/untyped-branch" Reported [Cursor] UntypedBranch,
        "Cursor matches a branch by its own type", "give each branch a type", "users' reports, as in github.com/cursor/cursor/issues/3540";

    "llama-cpp/pattern" [LlamaCpp] UnanchoredPattern, "llama.cpp refuses the request", "anchor it with ^ and $",
        "github.com/ggml-org/llama.cpp, its conversion of JSON Schema to a grammar";
    "llama-cpp/repetition" [LlamaCpp] CountAbove(2_000), "llama.cpp cannot turn that into a grammar", DESCRIBE,
        "github.com/ggml-org/llama.cpp, src/llama-grammar.cpp";

    "typescript-sdk/output-root" Common Output [TypescriptSdk] RootNotObject,
        "a client on the TypeScript SDK 1.x that is sent it refuses the whole list",
        "wrap it in an object; or allow this rule if older clients get no such schema, as with mcp-tool's rmcp adapter",
        "github.com/modelcontextprotocol/rust-sdk, crates/rmcp/src/handler/server/common.rs";
    "typescript-sdk/number-format" Reported BothSides [TypescriptSdk] UnknownNumberFormat,
        "Ajv warns of it each time", "remove it, and state the range with minimum and maximum", "users' reports";
}
