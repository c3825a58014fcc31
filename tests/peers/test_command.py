"""The `mcp-tool` command against servers on the official SDKs, old and new."""

import json
import os
import subprocess
import sys
from unittest import TestCase

from harness import COMMAND, EXAMPLE, FIXTURE, HERE, INSTALLED, PATIENCE, TARGET, serving

DIRECT = {**os.environ, "no_proxy": "*"}

SERVERS = {
    "zod": ["node", INSTALLED / "js/server.js", "2"],
    "zod_1": ["node", INSTALLED / "js/server.js", "1"],
    "pydantic": [sys.executable, HERE / "python/server.py"],
    "pydantic_1": [INSTALLED / "python_1/bin/python", HERE / "python/server.py"],
}


def run(arguments, stdin=""):
    """The exit status, and the JSON that was printed."""
    ran = subprocess.run([COMMAND, *arguments], input=stdin, capture_output=True, encoding="utf-8", timeout=PATIENCE, env=DIRECT)
    assert ran.stdout, ran.stderr
    return ran.returncode, json.loads(ran.stdout)


def sources(command):
    """The arguments that reach a server over stdio, and then over HTTP."""
    yield ["--", *command]
    with serving(command) as server:
        yield [server.url]


def findings(report):
    found = [finding for tool in report["tools"] for finding in tool["findings"]]
    return [f"{it['kind']} {it.get('path')}: {it.get('rule')}" for it in found]


class Command(TestCase):
    def test_servers_on_the_sdks_are_listed_called_and_probed(self):
        for name, command in SERVERS.items():
            lists = []
            for source in sources(command):
                with self.subTest(name, source=source[0]):
                    lists.append(run(["list", *source])[1]["tools"])
                    self.assertEqual([tool["name"] for tool in lists[-1]], ["purge", "search"])
                    self.assertEqual(lists[-1], lists[0])

                    call = json.dumps({"query": "printer", "project": "OPS"})
                    status, result = run(["call", "--tool", "search", "-", *source], call)
                    self.assertEqual((status, result["structuredContent"]), (0, {"count": 2}))
                    self.assertEqual("resultType" in result, not name.endswith("_1"))

                    status, report = run(["probe", "--format", "json", *source])
                    self.assertEqual((status, findings(report), report["left_out"]), (0, [], ["purge"]))
                    self.assertEqual(report["summary"]["cannot_tell"], 0)
                    self.assertGreaterEqual(report["summary"]["enforced"], 25)

    def test_probe_finds_nothing_in_derived_tools(self):
        for source in sources([EXAMPLE]):
            status, report = run(["probe", "--format", "json", *source])
            self.assertEqual((status, findings(report)), (0, []))
            self.assertGreater(report["summary"]["enforced"], 10)

    def test_probe_sees_every_kind_of_header_checked(self):
        with serving(FIXTURE) as server:
            names = [tool["name"] for tool in run(["list", server.url])[1]["tools"]]
            chosen = [f"--tool={name}" for name in names if name.startswith("header_")]
            status, report = run(["probe", "--format", "json", *chosen, server.url])
        self.assertEqual((status, findings(report), report["summary"]["cannot_tell"]), (0, [], 0))
        self.assertGreater(report["summary"]["enforced"], 4 * len(chosen))

    def test_probe_names_each_bound_that_schemars_only_publishes(self):
        rules = [
            "query: minLength 2",
            "query: maxLength 80",
            'project: pattern "^[A-Z]{2,5}$"',
            "per_page: minimum 1",
            "per_page: maximum 100",
            "labels: maxItems 3",
        ]
        for source in sources([TARGET / "debug/peer-schemars"]):
            status, report = run(["probe", "--format", "json", *source])
            self.assertEqual(status, 1)
            self.assertCountEqual(findings(report), [f"not-enforced arguments.{rule}" for rule in rules])

    def test_probe_finds_none_once_that_server_has_moved_over(self):
        for source in sources([TARGET / "debug/peer-moved"]):
            status, report = run(["probe", "--format", "json", *source])
            summary = report["summary"]
            self.assertEqual((status, findings(report), summary["cannot_tell"], summary["untried"]), (0, [], 0, 0))
            self.assertGreaterEqual(summary["enforced"], 13)
