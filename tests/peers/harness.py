"""Starts servers and clients on loopback, and stops them. `.ci/peers` installs them."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
INSTALLED = TARGET / "peers"

EXAMPLE = TARGET / "debug/examples/server"
COMMAND = TARGET / "debug/mcp-tool"
FIXTURE = TARGET / "debug/peer-fixture"
REPORTS = TARGET / "debug/peer-reports"

CURRENT, PREVIOUS = "2026-07-28", "2025-11-25"
PATIENCE = 60

CLIENTS = {
    "typescript": ["node", INSTALLED / "js/client.js", "2"],
    "typescript_1": ["node", INSTALLED / "js/client.js", "1"],
    "python": [sys.executable, HERE / "python/client.py"],
    "rust": [TARGET / "debug/peer-client"],
}


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, encoding="utf-8", **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def serving(program, *flags):
    """A server process on a free port, with its address in `url`. `program` may be a whole command."""
    command = program if isinstance(program, list) else [program]
    with running([*command, "--http", "127.0.0.1:0", *flags], stderr=subprocess.PIPE) as process:
        line = process.stderr.readline()
        assert line.startswith("Listening on "), line
        process.url = line.split()[-1]
        yield process


class Relay:
    """An official client in a process of its own, so that one set of tests judges them all.

    The process takes a protocol version, and a URL or a program. It writes a line of JSON with the
    agreed `version` and the `tools` that the client kept. Then it answers each line of `name` and
    `arguments` with a line of `result` or `error`.

    The current TypeScript and Python clients also take options, as JSON:

    - `token` is sent as the bearer token.
    - `answer` is given to any form. Each reply then lists the `forms` that were shown.
    - With `listen`, the line `null` waits for news of a change, and is answered with the new `tools`.
    """

    def __init__(self, client, version, target, **options):
        command = [*CLIENTS[client], version, target, *([json.dumps(options)] if options else [])]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8")
        opening = self.read()
        self.version, self.tools = opening["version"], opening["tools"]

    def read(self):
        line = self.process.stdout.readline()
        assert line, "the client has stopped"
        return json.loads(line)

    def call(self, name, arguments):
        print(json.dumps({"name": name, "arguments": arguments}), file=self.process.stdin, flush=True)
        return self.read()

    def changed_tools(self):
        print("null", file=self.process.stdin, flush=True)
        return self.read()["tools"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate(timeout=PATIENCE)


class Wire:
    """One HTTP connection, for requests that no official client would send."""

    def __init__(self, url):
        self.url = urlsplit(url)
        self.connection = HTTPConnection(self.url.netloc, timeout=PATIENCE)
        self.id = 0

    def request(self, method, params, headers=(), version=CURRENT):
        """Returns the HTTP status and the reply, which is text where it is not JSON."""
        self.id += 1
        if version == CURRENT:
            meta = {"protocolVersion": version, "clientCapabilities": {}}
            params = {**params, "_meta": {f"io.modelcontextprotocol/{key}": meta[key] for key in meta}}
        headers = {
            "Accept": "application/json, text/event-stream",
            "Content-Type": "application/json",
            "MCP-Protocol-Version": version,
            "Mcp-Method": method,
            "Mcp-Name": params.get("name"),
            **dict(headers),
        }
        body = json.dumps({"jsonrpc": "2.0", "id": self.id, "method": method, "params": params})
        headers = {name: value for name, value in headers.items() if value is not None}
        self.connection.request("POST", self.url.path, body, headers)
        response = self.connection.getresponse()
        text = response.read().decode()
        if response.getheader("Content-Type") != "application/json":
            return response.status, text
        reply = json.loads(text)
        assert reply.get("id", self.id) == self.id, reply
        return response.status, reply

    def call(self, name, arguments, version=CURRENT, **mirrored):
        """Each keyword in `mirrored` is an `Mcp-Param-*` header."""
        headers = {f"Mcp-Param-{key}": value for key, value in mirrored.items()}
        return self.request("tools/call", {"name": name, "arguments": arguments}, headers, version)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.close()


def output(reply):
    """The JSON in a good result's text block, which must agree with any structured content."""
    assert "result" in reply and not reply["result"].get("isError"), reply
    value = json.loads(reply["result"]["content"][0]["text"])
    assert reply["result"].get("structuredContent", value) == value, reply
    return value


def complaint(reply):
    """The text of an `isError` result."""
    assert "result" in reply and reply["result"].get("isError") is True, reply
    return reply["result"]["content"][0]["text"]
