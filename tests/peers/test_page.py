"""The HTML reference in a real browser. The steps are in `node/page.js`."""

import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import TestCase

from harness import COMMAND, INSTALLED, ROOT

READS = {"readOnlyHint": True}


def tool(name, description, annotations, **rest):
    return {"name": name, "description": description, "inputSchema": {"type": "object"}, "annotations": annotations, **rest}


TOOLS = [
    *json.loads((ROOT / "mcp-tool-cli/tests/fixtures/library.json").read_text())["tools"],
    tool("add_shelf", "Put one up.", {"destructiveHint": False}),
    tool("burn_book", "Light it.", {}),
    tool("delete_book", "Take it off its shelf.", {"destructiveHint": True}),
    tool("größe", "Measure it.", READS, title="Shelf size"),
    tool("list_every_reservation_confirmation_notification_subscription", "List them.", READS),
    *(tool(f"read_page_{number}", "Read it.", READS) for number in range(38)),
]


class Page(TestCase):
    def test_the_filter_the_links_and_back(self):
        with TemporaryDirectory() as folder:
            page = Path(folder) / "tools.html"
            docs = [COMMAND, "docs", "-", "--format", "html"]
            page.write_bytes(subprocess.check_output(docs, input=json.dumps(TOOLS).encode()))
            ran = subprocess.run(["node", INSTALLED / "js/page.js", page], capture_output=True, encoding="utf-8")
        self.assertEqual(ran.returncode, 0, ran.stdout + ran.stderr)
        self.assertIn("pass 14", ran.stdout)
