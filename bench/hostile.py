"""The worst that one key may legally do to a server, and the well-behaved key that must not notice.

The drill in tests/py/drills/test_hostile.py and the benchmark in fairness.py both run these, on loopback.
"""

import json
import secrets
import socket
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

import httpx
import psycopg

from bench.ledgers import value
from bench.serving import POLICY, REFUND
from bench.shapes import SHAPES, distinct_words

MAX_WAITING = 20
_LOOKAHEADS = {"type": "regex", "key": "command", "value": "(?=.*push)(?=.*--force)", "action": "reject"}


@dataclass(frozen=True)
class Target:
    """A server of ours that has --max-waiting MAX_WAITING, its database as the owner, and the name of a key."""

    url: str
    owner_url: str
    name: str
    key: str

    @classmethod
    def with_new_key(cls, url: str, owner_url: str) -> "Target":
        name = f"agent-{secrets.token_hex(4)}"
        with psycopg.connect(owner_url) as owner:
            return cls(url, owner_url, name, value(owner, "select gateledger.create_key(%s, '{record,request}')", name))

    def client(self) -> httpx.Client:
        return httpx.Client(base_url=self.url, headers={"X-API-Key": self.key}, timeout=120, trust_env=False)


def prepare(owner_url: str) -> str:
    """Apply the policy that the rows need, and give the sign-in of a reviewer."""
    policy = json.loads(POLICY)
    policy["tools"]["shell"] = {"default": "allow", "rules": [_LOOKAHEADS]}
    with psycopg.connect(owner_url) as owner:
        value(owner, "select gateledger.apply_policy(%s)", json.dumps(policy))
        owner.execute("insert into gateledger_private.people (name, name_key) values ('reviewer', 'reviewer')")
        return str(value(owner, "select gateledger_private.open_sign_in(id) from gateledger_private.people"))


def _record(http: httpx.Client, entry: object, **more: object) -> httpx.Response:
    return http.post("/api/v1/gate_decisions", json={"gate": "pr_merge", "surface": "shop", "entry": entry, **more})


def _ask(http: httpx.Client, tool: str = "unlisted", **more: object) -> httpx.Response:
    return http.post("/api/agent/tasks/task/requests", json={"tool_name": tool, "subject": "A call", **more})


def _thread(http: httpx.Client) -> str:
    return str(_ask(http).raise_for_status().json()["thread_id"])


def _revise(http: httpx.Client, thread: str, payload: object) -> httpx.Response:
    """Over MCP, whose refusals are results."""
    call = {"thread_id": thread, "revision_id": secrets.token_hex(8), "tool_name": "unlisted", "subject": "Again"}
    now = http.get("/api/agent/decisions", params={"thread_id": thread}).json()["revision_id"]
    params = {"name": "submit_revision", "arguments": {**call, "base_revision_id": now, "request_payload": payload}}
    return http.post("/mcp", json={"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})


# A row sets its scene, and yields what each of its clients then does over and over.
Step = Callable[[int], httpx.Response]


def _listen(http: httpx.Client, _: Target) -> Iterator[Step]:
    revision, method = "2026-07-28", "subscriptions/listen"
    meta = {"io.modelcontextprotocol/protocolVersion": revision, "io.modelcontextprotocol/clientCapabilities": {}}
    params = {"_meta": meta, "notifications": {"toolsListChanged": True}}
    headers = {"MCP-Protocol-Version": revision, "Mcp-Method": method, "Accept": "application/json, text/event-stream"}
    yield lambda n: http.post(
        "/mcp", json={"jsonrpc": "2.0", "id": n, "method": method, "params": params}, headers=headers
    )


def _many_words(http: httpx.Client, _: Target) -> Iterator[Step]:
    yield lambda n: _record(http, {"reason": distinct_words(74_000 * 7 + n)})


def _retries(http: httpx.Client, _: Target) -> Iterator[Step]:
    yield lambda n: _record(http, {"title": f"Entry {n // 2}"}, idempotency_key=str(n // 2))


def _deep_entry(http: httpx.Client, _: Target) -> Iterator[Step]:
    entry = json.loads(SHAPES["deep"](30_000 * 4))
    yield lambda _: _record(http, entry)


def _near_misses(http: httpx.Client, _: Target) -> Iterator[Step]:
    """Every other query is past the limit, and the rest are the longest within it."""
    _record(http, {"reason": "a" * 500_000}).raise_for_status()
    yield lambda n: http.get("/api/v1/gate_decisions", params={"query": "a" * (499 if n % 2 else 12_000) + "b"})


def _slow_regex(http: httpx.Client, _: Target) -> Iterator[Step]:
    yield lambda _: _ask(http, "shell", payload={"command": "x" * 65_000})


def _deaf_receiver(http: httpx.Client, target: Target) -> Iterator[Step]:
    with socket.create_server(("127.0.0.1", 0), backlog=250) as deaf:
        with psycopg.connect(target.owner_url) as owner:
            hook = f"http://127.0.0.1:{deaf.getsockname()[1]}/"
            value(owner, "select gateledger.set_webhook(%s, %s)", target.name, hook)
        for _ in range(250):
            _ask(http, expires_in=1).raise_for_status()
        time.sleep(1)  # Each thread that expires makes a delivery.
        yield lambda _: _ask(http, expires_in=1)


def _waiters(http: httpx.Client, _: Target) -> Iterator[Step]:
    thread = _thread(http)

    def wait(_: int) -> httpx.Response:
        answer = http.get("/api/agent/decisions", params={"thread_id": thread, "wait": 3})
        time.sleep(0.1 * answer.is_error)
        return answer

    yield wait


def _revisions(http: httpx.Client, _: Target) -> Iterator[Step]:
    thread = _thread(http)
    yield lambda n: _revise(http, thread, {"n": n})


def _wide_revision(http: httpx.Client, _: Target) -> Iterator[Step]:
    yield lambda _: _revise(http, _thread(http), {"k" * 30_000: dict.fromkeys(map(str, range(10_000)), 0)})


def _open_transaction(http: httpx.Client, target: Target) -> Iterator[Step]:
    with psycopg.connect(target.owner_url) as service:
        value(service, "select gateledger.record_decision('pr_merge', 'shop', '{}', %s)", "shared")
        yield lambda _: _record(http, {}, writing_session_id="shared")


def _made_up_keys(http: httpx.Client, _: Target) -> Iterator[Step]:
    yield lambda _: http.post("/rpc/request_decision", headers={"X-API-Key": f"glk_{secrets.token_hex(32)}"})


class Row(NamedTuple):
    scene: Callable[[httpx.Client, Target], Iterator[Step]]
    clients: int
    steps: int
    statuses: set[int]


ROWS = {
    "asks MCP to listen": Row(_listen, 4, 8, {404}),
    "retries every write": Row(_retries, 4, 100, {200, 201}),
    "records deep entries": Row(_deep_entry, 4, 4, {201}),
    "searches ten at once for near misses": Row(_near_misses, 10, 20, {200, 422}),
    "meets a slow regex rule": Row(_slow_regex, 4, 4, {200}),
    "fills every waiting place": Row(_waiters, MAX_WAITING + 2, MAX_WAITING + 2, {200, 429}),
    "revises one thread without end": Row(_revisions, 1, 300, {200}),
    "revises to 10,000 keys": Row(_wide_revision, 2, 2, {200}),
    "shares a session with an open transaction": Row(_open_transaction, 2, 10, {201}),
    "sends made-up keys": Row(_made_up_keys, 10, 200, {401}),
    "has a webhook receiver that hangs": Row(_deaf_receiver, 1, 1, {200}),
    # Last, since maintenance goes on indexing these for a while.
    "records entries of 74,000 words": Row(_many_words, 4, 14, {201}),
}


def misbehave(name: str, target: Target, seconds: float) -> set[int]:
    """Do all of a row's steps, and more until the time is up. Gives the statuses that came back."""
    row, numbers = ROWS[name], count()
    with target.client() as http, contextmanager(row.scene)(http, target) as step:
        deadline = time.monotonic() + seconds

        def client(_: int) -> set[int]:
            statuses = set()
            while (n := next(numbers)) < row.steps or time.monotonic() < deadline:
                statuses.add(step(n).status_code)
            return statuses

        with ThreadPoolExecutor(row.clients) as pool:
            return set().union(*pool.map(client, range(row.clients)))


def behave(target: Target, sign_in: str, until: Callable[[], bool]) -> list[float]:
    """An agent's and a reviewer's usual day, over and over. Any failure raises. Gives each request's milliseconds."""
    times: list[float] = []

    def timed(response: httpx.Response) -> Any:
        times.append(response.elapsed.total_seconds() * 1000)
        return response.raise_for_status().json()

    with target.client() as http, psycopg.connect(target.owner_url, autocommit=True) as person:
        value(person, "select set_config('gateledger.credential', %s, false)", sign_in)
        while not times or not until():
            allowed = timed(http.post("/api/agent/tasks/task/requests", json=REFUND))
            thread = timed(_ask(http))["thread_id"]
            timed(http.get("/api/agent/decisions", params={"thread_id": thread, "wait": "0.001"}))
            value(person, "select gateledger.review_thread(%s, 'original', 'approve')", thread)
            token = timed(http.get("/api/agent/decisions", params={"thread_id": thread}))["approval_token"]
            spend = {"task_id": "task", "signature": token, "tool_name": "unlisted"}
            timed(http.post("/api/agent/approvals/validate", json=spend))
            rating = timed(_record(http, {"title": "A usual rating"}, writing_session_id="usual"))
            timed(http.get(f"/api/v1/gate_decisions/{rating['gate_decision']['id']}"))
            timed(http.get("/health"))
            if allowed["status"] != "allow":
                raise RuntimeError(f"A small refund was answered with {allowed['status']}.")
            time.sleep(0.02)
    return times
