"""Two replicas of the example behind its nginx.conf."""

import random
import re
import socket
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import TestCase

from harness import (
    CURRENT, EXAMPLE, INSTALLED, PATIENCE, PREVIOUS, ROOT, Relay, Wire, complaint, output, running, serving,
)

CONNECTIONS, ROUNDS, CALLS_PER_ROUND = 32, 5, 125
# Each replica takes about 8,000 calls after the first round, so this is about 256 bytes a call.
MOST_GROWTH_KIB = 2048

OTHER = {"eu": "us", "us": "eu"}
SENCHA = {"sku": "tea-005", "eu": 1200, "us": 1150}


class Shopper:
    """One connection with a basket of its own. Each method makes one call and judges the answer."""

    def __init__(self, test, wire, seed):
        self.test, self.wire, self.random = test, wire, random.Random(seed)
        self.region = self.random.choice(list(OTHER))
        self.basket_id = output(self.call("create_basket"))["basket_id"]
        self.socket = wire.connection.sock
        self.tins = 0

    def call(self, name, region=None, **arguments):
        region = region or self.region
        status, reply = self.wire.call(name, {"region": region, **arguments}, Region=region)
        self.test.assertEqual(status, 200, reply)
        return reply

    def search(self):
        region = self.random.choice(list(OTHER))
        [tea] = output(self.call("search_teas", region, query="sencha"))["teas"]
        self.test.assertEqual(tea["price"], SENCHA[region])

    def add(self):
        reply = self.call("add_to_basket", basket_id=self.basket_id, sku=SENCHA["sku"])
        if self.tins == 99:
            return self.test.assertIn("at most 99 tins", complaint(reply))
        self.tins += 1
        self.test.assertEqual(output(reply)["total"], self.tins * SENCHA[self.region])

    def list_regions(self):
        regions = output(self.wire.call("list_regions", {})[1])
        self.test.assertEqual([entry["region"] for entry in regions], ["eu", "us"])

    def break_a_bound(self):
        limit = self.random.randrange(21, 256)
        self.test.assertRegex(complaint(self.call("search_teas", limit=limit)), rf"- limit: .*\b{limit}\b")

    def name_no_region(self):
        self.test.assertIn("- region: must be one of", complaint(self.call("search_teas", "mars")))

    def use_the_other_region(self):
        reply = self.call("view_basket", OTHER[self.region], basket_id=self.basket_id)
        self.test.assertIn("Call create_basket", complaint(reply))

    def call_an_unknown_tool(self):
        self.test.assertEqual(self.wire.call("brew", {})[1]["error"]["code"], -32602)

    def send_the_wrong_header(self):
        status, reply = self.wire.call("search_teas", {"region": self.region}, Region=OTHER[self.region])
        self.test.assertEqual((status, reply["error"]["code"]), (400, -32020))

    def shop(self):
        good = [self.search, self.add, self.list_regions]
        bad = [
            self.break_a_bound, self.name_no_region, self.use_the_other_region,
            self.call_an_unknown_tool, self.send_the_wrong_header,
        ]
        made = Counter()
        for _ in range(CALLS_PER_ROUND):
            kind, steps = self.random.choice([("good", good), ("bad", bad)])
            self.random.choice(steps)()
            made[kind] += 1
        self.test.assertIs(self.wire.connection.sock, self.socket, "the connection was replaced")
        return made


def resident_kib(process):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1])


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()


def wait_for(address, process):
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        try:
            return socket.create_connection(address).close()
        except ConnectionRefusedError:
            time.sleep(0.05)
    raise RuntimeError("nginx did not start")


class ScaleOut(TestCase):
    @classmethod
    def setUpClass(cls):
        cls.replicas = {region: cls.enterClassContext(serving(EXAMPLE, "--region", region)) for region in OTHER}
        address = free_address()
        cls.url = "http://%s:%d/mcp" % address

        config = (ROOT / "examples/server/nginx.conf").read_text()
        urls = {"8000": cls.url, "8001": cls.replicas["eu"].url, "8002": cls.replicas["us"].url}
        config = re.sub(r"127\.0\.0\.1:(800[012])\b", lambda port: urls[port[1]].split("/")[2], config)
        prefix = Path(cls.enterClassContext(TemporaryDirectory()))
        (prefix / "nginx.conf").write_text(config)
        command = [INSTALLED / "nginx/usr/sbin/nginx", "-p", prefix, "-c", "nginx.conf"]
        wait_for(address, cls.enterClassContext(running(command)))

    def test_a_replica_refuses_the_other_region(self):
        # So in every other test, a good answer proves that the call reached the right replica.
        for region, other in OTHER.items():
            with Wire(self.replicas[region].url) as wire:
                _, reply = wire.call("search_teas", {"region": other}, Region=other)
                self.assertIn("does not hold", complaint(reply))

    def test_official_clients_reach_the_right_replica(self):
        for client in ["typescript", "python", "rust"]:
            with self.subTest(client), Relay(client, CURRENT, self.url) as relay:
                for region in ["eu", "eu", "us", "us"]:
                    basket_id = output(relay.call("create_basket", {"region": region}))["basket_id"]
                    line = {"region": region, "basket_id": basket_id, "sku": SENCHA["sku"]}
                    self.assertEqual(output(relay.call("add_to_basket", line))["total"], SENCHA[region])

    def test_a_header_in_base64_is_routed(self):
        with Wire(self.url) as wire:
            for region, encoded in [("eu", "ZXU=")] * 2 + [("us", "dXM=")] * 2:
                arguments = {"region": region, "query": "sencha"}
                _, reply = wire.call("search_teas", arguments, Region=f"=?base64?{encoded}?=")
                self.assertEqual(output(reply)["teas"][0]["price"], SENCHA[region])

    def test_older_versions_are_refused(self):
        for version in [PREVIOUS, "2025-06-18", None]:
            with self.subTest(version), Wire(self.replicas["eu"].url) as replica, Wire(self.url) as proxy:
                call = ("search_teas", {"region": "eu"}, version)
                # On its own, a replica takes a call whose header is false.
                self.assertEqual(output(replica.call(*call, Region="us")[1])["total"], 7)
                status, reply = proxy.call(*call, Region="eu")
                self.assertEqual(status, 400)
                self.assertIn(CURRENT, reply["error"]["message"])

    def test_load(self):
        wires = [self.enterContext(Wire(self.url)) for _ in range(CONNECTIONS)]
        shoppers = [Shopper(self, wire, seed) for seed, wire in enumerate(wires)]
        made, memory = Counter(), []
        with ThreadPoolExecutor(CONNECTIONS) as pool:
            for _ in range(ROUNDS):
                made = sum(pool.map(Shopper.shop, shoppers), made)
                memory.append([resident_kib(replica) for replica in self.replicas.values()])
        print(f"\n{dict(made)} calls on {CONNECTIONS} connections; KiB of each replica by round: {memory}")
        self.assertEqual(made.total(), 20_000)
        # The first round fills the connection pools and the allocator's arenas.
        for warm, last in zip(memory[0], memory[-1]):
            self.assertLess(last - warm, MOST_GROWTH_KIB)
