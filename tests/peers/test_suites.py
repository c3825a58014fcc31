"""The official conformance suite and the Inspector."""

import json
import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import TestCase

from harness import CURRENT, EXAMPLE, FIXTURE, INSTALLED, PATIENCE, serving

SCENARIOS = [
    "tools-list",
    "tools-call-simple-text",
    "tools-call-image",
    "tools-call-audio",
    "tools-call-embedded-resource",
    "tools-call-mixed-content",
    "tools-call-error",
    "tools-call-with-progress",
    "json-schema-2020-12",
    "http-header-validation",
    "http-custom-header-server-validation",
]


class Suites(TestCase):
    def run_tool(self, name, *arguments):
        """Runs an installed command in an empty home, and returns that with the finished run."""
        home = self.enterContext(TemporaryDirectory())
        command = [INSTALLED / "js/node_modules/.bin" / name, *arguments]
        options = {"cwd": home, "env": {**os.environ, "HOME": home}, "timeout": PATIENCE}
        run = subprocess.run(command, capture_output=True, text=True, **options)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        return Path(home), run

    def test_conformance(self):
        url = self.enterContext(serving(FIXTURE)).url
        passed = 0
        for scenario in SCENARIOS:
            with self.subTest(scenario):
                options = ["--url", url, "--spec-version", CURRENT, "--scenario", scenario]
                home, _ = self.run_tool("conformance", "server", *options, "--output-dir", ".")
                [report] = home.glob("*/checks.json")
                checks = [check for check in json.loads(report.read_text()) if check["status"] != "INFO"]
                # A check that was skipped, or that only warns, has not passed.
                self.assertEqual({check["status"] for check in checks}, {"SUCCESS"}, checks)
                passed += len(checks)
        print(f"\n{passed} conformance checks passed in {len(SCENARIOS)} scenarios")

    def test_inspector_finds_no_error_or_warning(self):
        for program, count in [(FIXTURE, 22), (EXAMPLE, 6)]:
            with self.subTest(program.name), serving(program) as server:
                options = ["--protocol-era", "modern", "--method", "tools/list", "--strict"]
                _, run = self.run_tool("mcp-inspector", "--cli", server.url, *options)
                self.assertEqual(len(json.loads(run.stdout)["tools"]), count)
                self.assertEqual(run.stderr, "")
