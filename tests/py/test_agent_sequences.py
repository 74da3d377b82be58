"""Whatever befalls them, the proxy and AsyncGate never run a call without permission, twice for one approval, or
after it was cancelled. The gate is real. A seed decides the network, the clock, the clients and the reviewer."""

import asyncio
import json
import random
import re
from collections import Counter
from itertools import count

import httpx
import pytest

from gateledger.asking.address import Address
from gateledger.asking.api import Api
from gateledger.asking.steps import Reply, Silence
from gateledger.client import AsyncGate, NotPermitted
from gateledger.client.drivers import AsyncDriver
from gateledger.proxy import messages
from gateledger.proxy.relay import Ends, Relay, Settings
from support.approvals import review

pytest_plugins = ["support.agents"]
ALLOWED, REJECTED, REVIEWED = 80, 9000, (500, 600)


class SteppedLoop(asyncio.SelectorEventLoop):
    now = 0

    def time(self):
        return self.now


class Network(AsyncDriver):
    """Each exchange waits in `sent` for the test to deal with it."""

    def __init__(self, address):
        super().__init__(address)
        self.sent = []

    async def _exchange(self, step):
        self.sent.append((step, reply := asyncio.get_running_loop().create_future()))
        return await reply


class World:
    def __init__(self, site, http, seed, seen):
        self.site, self.http, self.random, self.seen, self.task = site, http, random.Random(seed), seen, f"seed-{seed}"
        self.loop, self.network = asyncio.get_running_loop(), Network(Address(site.url, site.key))
        self.api = Api(site.url, request_timeout=10, retry_for=10, clock=self.loop.time)
        self.gate = AsyncGate(site.url, site.key)
        self.gate._api, self.gate._driver = self.api, self.network
        self.numbers, self.replies, self.faults = count(), [], []
        self.wanted = {}  # The number of each call whose client still waits, and how it would cancel.
        self.unused_approvals = Counter()
        self.relay = self.new_relay()

    def run(self, number, amount):
        if self.wanted.pop(number, None) is None:
            self.faults.append(f"call {number} ran twice, or when nobody waited for it")
        if amount != ALLOWED:
            self.unused_approvals[amount] -= 1
            self.seen["ran on an approval"] += 1
            if self.unused_approvals[amount] < 0:
                self.faults.append(f"call {number} for {amount} ran without an approval of its own")

    def new_relay(self):
        def to_server(line):
            if (message := json.loads(line))["method"] == "tools/call":
                self.run(message["id"], message["params"]["arguments"]["amount"])

        def to_client(line):
            self.wanted.pop(json.loads(line)["id"])
            self.seen["timed out"] += b"Nobody answered" in line
            if b"proxy failed" in line:
                self.faults.append(line)

        return Relay(Settings("t", self.task, 12), self.api, self.network, Ends(to_client, to_server, print))

    def amount(self):
        return self.random.choice([ALLOWED, REJECTED, *REVIEWED * 3])

    def call_by_proxy(self):
        number, relay = next(self.numbers), self.relay
        cancellation = messages.line_of(method="notifications/cancelled", params={"requestId": number})
        self.wanted[number] = lambda: relay.from_client(cancellation)
        params = {"name": "issue_refund", "arguments": {"amount": self.amount()}}
        relay.from_client(messages.line_of(id=number, method="tools/call", params=params))

    def call_by_client(self):
        number, arguments = next(self.numbers), {"amount": self.amount()}
        options = {"tool_name": "t.issue_refund", "task_id": self.task, "rejoin": self.random.random() < 0.7}

        async def call():
            try:
                await self.gate.run(lambda amount: self.run(number, amount), arguments, timeout=12, **options)
            except NotPermitted:
                self.wanted.pop(number, None)
            except Exception as bug:
                self.faults.append(repr(bug))

        self.wanted[number] = asyncio.create_task(call()).cancel

    def cancel(self):
        if self.wanted:
            self.wanted.pop(self.random.choice(list(self.wanted)))()
            self.seen["cancelled"] += 1

    def request_arrives(self):
        """Even from a caller that has gone. Its reply is then on the way."""
        if self.network.sent:
            step, reply = self.network.sent.pop(self.random.randrange(len(self.network.sent)))
            response = self.http.request(step.method, re.sub(r"wait=.*", "wait=0", step.url), content=step.body)
            self.replies.append((step, reply, Reply(response.status_code, response.content)))

    def reply_arrives(self):
        if self.replies:
            step, reply, answer = self.replies.pop(self.random.randrange(len(self.replies)))
            if self.random.random() < 0.2:
                answer = self.random.choice([Silence("lost"), Reply(502, b"")])
                self.seen["lost the reply to a spend"] += step.url.endswith("validate")
            if not reply.done():
                reply.set_result(answer)
            if step.url.endswith("validate") and self.random.random() < 0.2:
                self.cancel()  # At the worst moment: the approval is spent, and the call has not started.

    def gate_restarts(self):
        for _, reply, *_ in [*self.network.sent, *self.replies]:
            if not reply.done():
                reply.set_result(Silence("connection reset"))
        self.network.sent.clear()
        self.replies.clear()

    def proxy_restarts(self):
        self.relay.close("Restarting.")
        self.relay = self.new_relay()

    def time_passes(self):
        self.loop.now += self.random.choice([1] * 9 + [15])

    def person_answers(self):
        query = (
            "select t.id, r.payload -> 'amount' from gateledger_private.review_threads t"
            " join gateledger_private.approval_requests r on r.id = t.request_id"
            " where r.task_id = %s and t.state = 'pending_review' order by r.id"
        )
        if threads := self.site.db.rows(query, self.task):
            thread_id, amount = self.random.choice(threads)
            action = self.random.choice(["approve"] * 4 + ["reject", "request_changes"])
            review(self.site.db, thread_id, action, "Because.")
            self.unused_approvals[amount] += action == "approve"

    async def live(self, steps):
        events = {
            self.call_by_proxy: 5,
            self.call_by_client: 3,
            self.cancel: 1,
            self.request_arrives: 35,
            self.reply_arrives: 35,
            self.gate_restarts: 1,
            self.proxy_restarts: 0.5,
            self.time_passes: 12,
            self.person_answers: 5,
        }
        for event in self.random.choices(list(events), list(events.values()), k=steps):
            event()
            for _ in range(self.random.randrange(4)):  # With 0, two things happen before any task hears of either.
                await asyncio.sleep(0)
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in others:
                task.cancel()
            await asyncio.sleep(0)
        return self.faults


@pytest.mark.slow
def test_generated_sequences(site):
    seen = Counter()

    async def faults_of(seed):
        return await World(site, http, seed, seen).live(400)

    with httpx.Client(headers={"X-API-Key": site.key}, trust_env=False, timeout=60) as http:
        for seed in range(5):
            with asyncio.Runner(loop_factory=SteppedLoop) as runner:
                assert runner.run(faults_of(seed)) == [], f"seed {seed}"
    assert min(seen[name] for name in ("ran on an approval", "timed out", "cancelled", "lost the reply to a spend")) > 0
