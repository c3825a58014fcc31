"""What a server refuses over HTTP before any handler runs."""

from unittest import TestCase

from harness import EXAMPLE, FIXTURE, Wire, output, serving

# A tool, its arguments, the right header, and a wrong one.
HEADERS = [
    ("header_string", {"value": "a"}, "a", "A"),
    ("header_integer", {"value": 42}, "42", "43"),
    ("header_boolean", {"value": True}, "true", "false"),
    ("header_enum", {"value": "free"}, "free", "paid"),
    ("header_optional", {"value": "a"}, "a", "b"),
    ("header_optional", {}, None, "a"),
    ("header_optional_enum", {"value": "free"}, "free", "paid"),
    ("header_defaulted", {"value": 1}, "1", "7"),
    ("header_defaulted", {}, None, "7"),
    ("header_newtype", {"value": "a"}, "a", "b"),
    ("header_nested", {"target": {"value": "a"}}, "a", "b"),
    ("header_optional_parent", {"target": {"value": "a"}}, "a", "b"),
    ("header_optional_parent", {}, None, "a"),
    ("header_flattened", {"value": "a"}, "a", "b"),
]


class Guards(TestCase):
    def test_a_header_must_equal_its_argument(self):
        with serving(FIXTURE) as server, Wire(server.url) as wire:
            for name, arguments, right, wrong in HEADERS:
                with self.subTest(name=name, arguments=arguments):
                    _, reply = wire.call(name, arguments, Value=right)
                    self.assertEqual(output(reply) | arguments, output(reply))
                    for header in {wrong, None} - {right}:
                        status, reply = wire.call(name, arguments, Value=header)
                        self.assertEqual((status, reply["error"]["code"]), (400, -32020))

    def test_the_example_keeps_web_pages_out(self):
        with serving(EXAMPLE) as server:
            for headers in [{"Origin": "https://example.com"}, {"Host": "example.com"}]:
                with Wire(server.url) as wire:
                    self.assertEqual(wire.request("tools/list", {}, headers)[0], 403)
