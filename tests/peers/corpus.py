"""Imports the corpus as Rust types, and compiles each provider's schema of each."""

import json
import os
import re
import shutil
import subprocess
from dataclasses import dataclass

from harness import COMMAND, HERE, INSTALLED, ROOT, TARGET

PROVIDERS = ["OpenAiStrict", "AnthropicStrict", "GeminiParameters"]
EXHIBITS = ["Numbers", "Strings", "Formats", "Arrays", "Objects", "Enums", "Action", "FlatEnums", "EnumInEnum", "Empty", "Tree"]
# How many values to generate for each schema and read. It takes minutes, so it is off unless set.
VALUES = os.environ.get("VALUES")

CRATE = INSTALLED / "corpus"
MANIFEST = f"""
[workspace]
[package]
name = "corpus"
edition = "2024"
[profile.dev]
debug = false
[[bin]]
name = "corpus-schemas"
path = {json.dumps(str(HERE / "providers/main.rs"))}
[features]
values = ["dep:fastrand", "dep:jsonschema"]
[dependencies]
fastrand = {{ version = "2", optional = true }}
jsonschema = {{ version = "*", optional = true, default-features = false }}
mcp-tool = {{ path = {json.dumps(str(ROOT))} }}
serde_json = "1"
"""


@dataclass
class Case:
    provider: str
    type: str
    schema: dict | None = None
    error: str | None = None

    @property
    def is_real(self):
        return self.type.startswith("corpus::")


def real_tools():
    """Each server's name, and its tools less their outputs."""
    for path in sorted((ROOT / "../shared/corpus/tools").glob("*.json")):
        tools = json.loads(path.read_text())["tools"]
        yield path.stem.replace("-", "_"), [{key: tool[key] for key in tool if key != "outputSchema"} for tool in tools]


def imported(tools):
    listing = CRATE / "tools.json"
    listing.write_text(json.dumps({"tools": tools}))
    return subprocess.run([COMMAND, "import", listing], capture_output=True, encoding="utf-8", check=True)


def write(name, text):
    """Cargo rebuilds whatever has been written since the last build."""
    path = CRATE / name
    if not path.exists() or path.read_text() != text:
        path.write_text(text)


def write_types():
    """Returns the paths of the types, and the tools that `import` could give none."""
    types, untyped, modules = [], [], ""
    for server, tools in real_tools():
        source = imported(tools).stdout
        # No provider takes a hand-written schema, and to compile one would build a validator.
        if "schema = " in source:
            raw = [tool for tool in tools if "schema = " in imported([tool]).stdout]
            untyped += [f"corpus::{server}::{tool['name']}" for tool in raw]
            source = imported([tool for tool in tools if tool not in raw]).stdout
        write(f"src/{server}.rs", source)
        modules += f"pub mod {server};\n"
        types += [f"corpus::{server}::{name}" for name in re.findall(r"\w+", source.rpartition("toolbox![")[2])]
    write("src/lib.rs", modules)
    return types, untyped


def build(cases):
    """Gives each case that does not compile its error, and says whether all did."""
    lines = (f"schema!(CASE_{index} = {case.provider} {case.type});\n" for index, case in enumerate(cases))
    write("schemas.rs", "{\n" + "".join(lines) + "}\n")
    command = ["cargo", "build", "--quiet", "--message-format=json", "--target-dir", TARGET]
    ran = subprocess.run([*command, "--features", "values" if VALUES else ""], cwd=CRATE, capture_output=True, encoding="utf-8")
    messages = [json.loads(line).get("message") for line in ran.stdout.splitlines()]
    errors = [message for message in messages if message and message["level"] == "error" and message["spans"]]
    for error in errors:
        index = re.search(r"evaluation of `main::CASE_(\d+)` failed", error["rendered"])
        assert index, error["rendered"]
        cases[int(index[1])].error = error["message"].removeprefix("evaluation panicked: ")
    assert errors or ran.returncode == 0, ran.stderr
    return not errors


def compile_cases():
    """A case for each provider and each type, with its schema or its compile error."""
    (CRATE / "src").mkdir(parents=True, exist_ok=True)
    write("Cargo.toml", MANIFEST)
    shutil.copy(ROOT / "Cargo.lock", CRATE)
    types, untyped = write_types()
    types += [f"exhibits::{name}" for name in EXHIBITS]
    cases = [Case(provider, path) for provider in PROVIDERS for path in types]
    build(cases)
    expressed = [case for case in cases if not case.error]
    assert build(expressed)
    ran = subprocess.run([TARGET / "debug/corpus-schemas"], capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stderr[-8000:]
    for case, line in zip(expressed, ran.stdout.rstrip("\n").split("\n"), strict=True):
        case.schema = json.loads(line)
    if VALUES:
        read, refused = (sum(map(int, column)) for column in zip(*map(str.split, ran.stderr.splitlines())))
        print(f"\n{read} values were read, and {refused} refused for a rule in words")
    return cases + [Case(provider, path, error="a hand-written schema") for provider in PROVIDERS for path in untyped]
