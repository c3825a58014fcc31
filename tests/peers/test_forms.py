"""The example server's confirmation form, through the official clients."""

from unittest import TestCase

from harness import CURRENT, EXAMPLE, PREVIOUS, Relay, complaint, output, serving

YES = {"action": "accept", "content": {"confirmed": True, "reason": "price"}}


class Forms:
    """The tests. A subclass names the client and the transport."""

    def delete(self, version=CURRENT, **options):
        """The reply to deleting a new basket, and then to viewing it."""
        target = self.enterContext(serving(EXAMPLE)).url if self.transport == "http" else EXAMPLE
        relay = self.enterContext(Relay(self.client, version, target, **options))
        basket = {"region": "eu", "basket_id": output(relay.call("create_basket", {"region": "eu"}))["basket_id"]}
        return relay.call("delete_basket", basket), relay.call("view_basket", basket)

    def test_an_accepted_form_deletes(self):
        deleted, viewed = self.delete(answer=YES)
        [fields] = [form["requestedSchema"]["properties"] for form in deleted["forms"]]
        self.assertEqual(fields["confirmed"], {"type": "boolean", "title": "Yes, delete it", "default": False})
        self.assertEqual(fields["reason"]["oneOf"][0], {"const": "price", "title": "It costs too much"})
        self.assertIn("Deleted the basket", deleted["result"]["content"][0]["text"])
        self.assertIn("expired", complaint(viewed))

    def test_any_other_answer_keeps_the_basket(self):
        for answer in [{"action": "decline"}, {"action": "cancel"}, {"action": "accept", "content": {}}]:
            with self.subTest(answer=answer):
                deleted, viewed = self.delete(answer=answer)
                self.assertIn("kept", deleted["result"]["content"][0]["text"])
                self.assertEqual(output(viewed)["total"], 0)

    def test_a_client_that_cannot_be_asked_gets_a_protocol_error(self):
        for version, options, codes in [(CURRENT, {}, [-32021]), (PREVIOUS, {"answer": YES}, [-32021, -32600])]:
            with self.subTest(version=version):
                deleted, viewed = self.delete(version, **options)
                self.assertIn(deleted["error"]["code"], codes)
                self.assertEqual(output(viewed)["total"], 0)


def load_tests(loader, tests, _):
    for client in ["typescript", "python"]:
        for transport in ["http", "stdio"]:
            case = type(f"forms_{client}_{transport}", (Forms, TestCase), {"client": client, "transport": transport})
            tests.addTests(loader.loadTestsFromTestCase(case))
    return tests
