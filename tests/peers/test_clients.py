"""Each official client, on each transport and protocol version, against the same expectations."""

from unittest import TestCase

from harness import CLIENTS, CURRENT, EXAMPLE, FIXTURE, PREVIOUS, Relay, Wire, complaint, output, serving

SAFE = 2**53 - 1

# A tool, its arguments, and what it reads where that differs.
GOOD_CALLS = [
    ("header_string", {"value": "plain"}),
    ("header_string", {"value": " café\n世界 "}),
    ("header_string", {"value": "=?base64?eA==?="}),
    ("header_string", {"value": ""}),
    ("header_integer", {"value": SAFE}),
    ("header_integer", {"value": -SAFE}),
    ("header_boolean", {"value": True}),
    ("header_boolean", {"value": False}),
    ("header_enum", {"value": "paid"}),
    ("header_optional", {"value": "here"}),
    ("header_optional", {}, {"value": None}),
    ("header_optional", {"value": None}),
    ("header_optional_enum", {"value": "free"}),
    ("header_optional_enum", {}, {"value": None}),
    ("header_defaulted", {"value": 0}),
    ("header_defaulted", {}, {"value": 7}),
    ("header_newtype", {"value": "north"}),
    ("header_nested", {"target": {"value": "deep"}}),
    ("header_optional_parent", {"target": {"value": "deep"}}),
    ("header_optional_parent", {}, {"target": None}),
    ("header_flattened", {"value": "flat"}),
    ("count", {"to": 3}, [1, 2, 3]),
    ("divide", {"dividend": 1, "divisor": 4}, 0.25),
    ("nest", {"depth": 1}, {"children": [{"children": []}]}),
]

# A tool, its arguments, and part of what the model is told.
BAD_CALLS = [
    ("header_string", {}, "value: required"),
    ("header_string", {"value": "a", "valu": 1}, "valu: unknown argument"),
    ("header_enum", {"value": "Paid"}, 'value: must be one of "free", "paid"'),
    ("header_enum", {"value": {"paid": None}}, "value: "),
    ("header_defaulted", {"value": 256}, "value: "),
    ("header_newtype", {"value": "N1"}, "value: must match the pattern"),
    ("header_nested", {"target": {}}, "target.value: required"),
    ("json_schema_2020_12_tool", {"name": "n", "by": "post", "email": "e"}, "address: required"),
    ("divide", {"dividend": 1, "divisor": 0}, "Invalid result from divide"),
    ("test_error_handling", {}, "This tool always fails."),
]


class Client:
    """The tests. A subclass names the client, the transport and the version."""

    @classmethod
    def setUpClass(cls):
        cls.fixture, cls.fixture_tools = cls.connect(FIXTURE)
        cls.shop, cls.shop_tools = cls.connect(EXAMPLE)

    @classmethod
    def connect(cls, program):
        """The client, and the tools as the server sends them."""
        url = cls.enterClassContext(serving(program)).url
        with Wire(url) as wire:
            tools = wire.request("tools/list", {})[1]["result"]["tools"]
        target = url if cls.transport == "http" else program
        return cls.enterClassContext(Relay(cls.client, cls.version, target)), tools

    def test_agrees_on_the_version(self):
        self.assertEqual([self.fixture.version, self.shop.version], [self.version] * 2)

    def test_keeps_every_tool(self):
        def contract(tool):
            return tool["name"], tool["inputSchema"], tool.get("outputSchema")

        def for_this_version(tool):
            if self.version == PREVIOUS and tool.get("outputSchema", {}).get("type") != "object":
                return {**tool, "outputSchema": None}
            return tool

        self.assertEqual([len(self.fixture_tools), len(self.shop_tools)], [22, 6])
        kept = [contract(tool) for tool in self.fixture.tools + self.shop.tools]
        sent = [contract(for_this_version(tool)) for tool in self.fixture_tools + self.shop_tools]
        self.assertEqual(kept, sent)

    def test_good_calls(self):
        for name, *values in GOOD_CALLS:
            arguments, expected = values[0], values[-1]
            with self.subTest(name=name, arguments=arguments):
                reply = self.fixture.call(name, arguments)
                self.assertEqual(output(reply), expected)
                structured = self.version == CURRENT or isinstance(expected, dict)
                self.assertEqual("structuredContent" in reply["result"], structured)

    def test_bad_calls(self):
        for name, arguments, expected in BAD_CALLS:
            with self.subTest(name=name, arguments=arguments):
                self.assertIn(expected, complaint(self.fixture.call(name, arguments)))

    def test_an_unknown_tool_is_a_protocol_error(self):
        self.assertEqual(self.fixture.call("missing", {})["error"]["code"], -32602)

    def test_content(self):
        content = self.fixture.call("test_multiple_content_types", {})["result"]["content"]
        self.assertEqual([block["type"] for block in content], ["text", "image", "resource"])

    def test_shopping(self):
        def call(name, **arguments):
            return output(self.shop.call(name, arguments))

        region = call("list_regions")[1]["region"]
        found = call("search_teas", region=region, query="china", filter={"kinds": ["oolong"]})
        basket = {"region": region, "basket_id": call("create_basket", region=region)["basket_id"]}
        call("add_to_basket", **basket, sku=found["teas"][0]["sku"], tins=2)
        self.assertEqual(call("view_basket", **basket)["total"], 3000)


def load_tests(loader, tests, _):
    for client in CLIENTS:
        for version in [PREVIOUS] if client == "typescript_1" else [CURRENT, PREVIOUS]:
            for transport in ["http", "stdio"]:
                choices = {"client": client, "version": version, "transport": transport}
                case = type("_".join(choices.values()), (Client, TestCase), choices)
                tests.addTests(loader.loadTestsFromTestCase(case))
    return tests
