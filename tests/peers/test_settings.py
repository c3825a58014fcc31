"""Narrowed, hidden and replaced tools, and fuller answers, through the official clients."""

from unittest import TestCase

from harness import CURRENT, PREVIOUS, REPORTS, Relay, complaint, serving


def databases(tools):
    return tools[0]["inputSchema"]["properties"]["databases"]["items"]["enum"]


class Settings:
    """The tests. A subclass names the client, the transport and the version."""

    def connect(self, **options):
        target = self.enterContext(serving(REPORTS)).url if self.transport == "http" else REPORTS
        return self.enterContext(Relay(self.client, self.version, target, **options))

    def test_a_contract_and_its_reply(self):
        relay = self.connect()
        self.assertEqual(databases(relay.tools), ["sales", "staff"])
        text = complaint(relay.call("plot", {"databases": ["stock"], "rows": 11}))
        self.assertIn('databases[0]: must be one of "sales", "staff"; got "stock"', text)
        self.assertIn("rows: must be from 0 to 10; got 11", text)

        sloppy = {"databases": "SALES", "rows": "3", "sessionId": 1, "toolCallId": "c"}
        result = relay.call("plot", sloppy)["result"]
        self.assertEqual(result["structuredContent"], {"databases": ["sales"]})
        self.assertEqual([block["type"] for block in result["content"]], ["text", "image"])
        self.assertEqual(result["content"][0]["text"], "Plotted 3 rows.")
        signature = {"io.modelcontextprotocol/serverInfo": {"name": "reports", "version": "1.0.0"}}
        self.assertEqual(result.get("_meta"), signature if self.version == CURRENT else None)

        self.assertEqual(relay.call("plot", {"databases": [], "rows": 0})["error"]["code"], -32600)

    def test_a_hidden_tool(self):
        relay = self.connect()
        self.assertEqual([tool["name"] for tool in relay.tools], ["plot", "switch"])
        self.assertEqual(relay.call("audit", {}), relay.call("missing", {}))
        if self.transport == "http":
            auditor = self.connect(token="auditor")
            self.assertEqual(auditor.tools[2]["name"], "audit")
            self.assertFalse(auditor.call("audit", {})["result"]["isError"])

    def test_a_replaced_list(self):
        relay = self.connect(listen=True)
        relay.call("switch", {"database": "stock"})
        self.assertEqual(databases(relay.changed_tools()), ["stock"])
        self.assertIn('must be "stock"', complaint(relay.call("plot", {"databases": ["sales"], "rows": 1})))


def load_tests(loader, tests, _):
    for client in ["typescript", "python"]:
        for version in [CURRENT, PREVIOUS]:
            for transport in ["http", "stdio"]:
                choices = {"client": client, "version": version, "transport": transport}
                case = type("_".join(["settings", *choices.values()]), (Settings, TestCase), choices)
                tests.addTests(loader.loadTestsFromTestCase(case))
    return tests
