"""The providers' spellings of real tools, judged by the providers' own SDKs and by `lint`. No API is called."""

import json
import re
import subprocess
from collections import Counter
from copy import deepcopy
from unittest import TestCase

from anthropic import transform_schema
from google.genai.types import FunctionDeclaration

from corpus import PROVIDERS, compile_cases
from harness import COMMAND, INSTALLED, PATIENCE, ROOT

# What every judge must object to, or it is not judging.
UNFIT = {"type": "object", "properties": {"a": {"type": "array", "items": {"type": "string"}, "uniqueItems": True}}}


def run(command, value):
    ran = subprocess.run(command, input=json.dumps(value), capture_output=True, encoding="utf-8", timeout=PATIENCE)
    assert ran.stdout, ran.stderr
    return json.loads(ran.stdout)


def changed(schema, change):
    """A copy, in which `change` has been called on each subschema."""

    def visit(node):
        inner = [*node.get("properties", {}).values(), *node.get("anyOf", []), node.get("items")]
        for child in filter(None, inner):
            visit(child)
        change(node)
        return node

    return visit(deepcopy(schema))


def findings(host, schema):
    """The rules that a schema breaks, less the advice on what its author might have added."""
    tool = {"name": "look_up_orders", "description": "Look up the orders of a customer.", "inputSchema": schema}
    found = run([COMMAND, "lint", "-", "--host", host, "--format", "json"], [tool])["findings"]
    return [it["rule"] for it in found if not re.match("undescribed-argument|unbounded-|large-schema", it["rule"])]


def row_of(case):
    """The row of the docs' table that a case counts in."""
    if not case.error:
        return "Expressed"
    cause = re.search("a map|a value of any type|a recursive type|a hand-written schema", case.error)
    return f"Has {cause[0]}" if cause else "Is past a limit on size" if "allows at most" in case.error else case.error


class Providers(TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.cases = compile_cases()

    def expressed(self, provider):
        return [case for case in self.cases if case.provider == provider and case.schema]

    def test_openai_leaves_each_schema_as_it_is(self):
        cases = self.expressed("OpenAiStrict")
        unfit, *results = run(["node", INSTALLED / "js/strict.js"], [UNFIT, *(case.schema for case in cases)])
        self.assertIsInstance(unfit, str)
        for case, result in zip(cases, results, strict=True):
            self.assertEqual(result, case.schema, case.type)

    def test_anthropic_only_drops_the_type_beside_an_enum(self):
        self.assertNotIn("uniqueItems", transform_schema(UNFIT)["properties"]["a"])
        for case in self.expressed("AnthropicStrict"):
            expected = changed(case.schema, lambda node: "enum" in node and node.pop("type"))
            self.assertEqual(transform_schema(deepcopy(case.schema)), expected, case.type)

    def test_gemini_parses_each_schema_and_loses_nothing(self):
        self.assertRaises(ValueError, FunctionDeclaration, parameters=UNFIT)
        for case in self.expressed("GeminiParameters"):
            parsed = FunctionDeclaration(parameters=deepcopy(case.schema)).parameters
            expected = changed(case.schema, lambda node: "type" in node and node.update(type=node["type"].upper()))
            self.assertEqual(parsed.model_dump(mode="json", by_alias=True, exclude_none=True), expected, case.type)

    def test_lint_finds_nothing(self):
        for provider, host in zip(PROVIDERS, ["openai-strict", "anthropic-strict", "gemini-parameters"]):
            self.assertIn(f"{host}/keyword", findings(host, UNFIT))
            # One at a time, since Anthropic's limits are for a whole request.
            for case in self.expressed(provider):
                self.assertEqual(findings(host, case.schema), [], f"{host} {case.type}")

    def test_the_docs_count_what_can_be_expressed(self):
        page = (ROOT / "docs/providers.md").read_text()
        rows = Counter((row_of(case), case.provider) for case in self.cases if case.is_real)
        for row in {row for row, _ in rows}:
            counts = " | ".join(str(rows[row, provider]) for provider in PROVIDERS)
            self.assertIn(f"| {row} | {counts} |", page)
        refused = [(case.type, case.provider) for case in self.cases if case.error and not case.is_real]
        self.assertEqual(refused, [("exhibits::Tree", provider) for provider in PROVIDERS[1:]])
