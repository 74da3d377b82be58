"""The real server: its rate on a small read and on automatic decisions, and its memory."""

import json
import re
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import httpx

from bench import bare_route
from bench.figures import Figure
from bench.ledgers import Bench, Ledger, value
from bench.reading import queries
from gateledger.embedded import instance

REFUND = {"tool_name": "issue_refund", "subject": "Refund order 1042", "payload": {"order": 1042, "amount": 40}}
_LIMITS = [
    {"type": "upper_limit", "key": "amount", "value": 100, "action": "review"},
    {"type": "upper_limit", "key": "amount", "value": 5000, "action": "reject"},
    {"type": "contains", "key": "customer.note", "value": "fraud", "action": "review", "optional": True},
]
POLICY = json.dumps({"tools": {"issue_refund": {"default": "allow", "rules": _LIMITS}}})
_ENTRY = '{"pr": "https://git.example.com/acme/shop/pull/722", "decided_at": "2026-09-02", "decision": "hold"}'
# wrk's script. Like the hook and the proxy, it asks to rejoin, under a new idempotency key each time.
_ASKING = """
local run, count = io.open("/dev/urandom"):read(8):gsub(".", function(c) return ("%02x"):format(c:byte()) end), 0
function request()
  count = count + 1
  return wrk.format("POST", nil, nil, ([[BODY]]):format(math.random(2 ^ 30), run, count))
end
""".replace("BODY", json.dumps({**REFUND, "rejoin": True, "idempotency_key": "ask-%x-%s-%d"}))


@contextmanager
def server(*arguments: str) -> Iterator[tuple[str, int]]:
    """The URL and process id of a Python module that serves on loopback."""
    with subprocess.Popen([sys.executable, "-m", *arguments], stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            url = next((line.split()[-1] for line in process.stdout if "is listening on" in line), None)
            if url is None:
                raise RuntimeError(f"{arguments[0]} did not start.")
            httpx.get(f"{url}/health", timeout=60, trust_env=False)  # It listens before it has loaded.
            yield url, process.pid
        finally:
            process.terminate()


def serve_arguments(ledger: Ledger) -> list[str]:
    agents, people = ledger.url_of(instance.AGENTS), ledger.url_of(instance.PEOPLE)
    return ["gateledger", "serve", "--port", "0", "--database-url", agents, "--people-database-url", people]


def new_key(ledger: Ledger, scopes: str = "{read}") -> str:
    return str(value(ledger.owner, "select gateledger.create_key(%s, %s)", f"bench-{secrets.token_hex(4)}", scopes))


def _rate(url: str, key: str, seconds: int, *options: str) -> float:
    command = ["wrk", "-t1", f"-d{seconds}", "--timeout", "30", "-H", f"X-API-Key: {key}", *options, url]
    report = subprocess.check_output(command, text=True)
    if "Non-2xx" in report or "Socket errors" in report:
        raise RuntimeError(f"Some requests failed:\n{report}")
    return float(re.findall(r"Requests/sec:\s+([\d.]+)", report)[0])


def _beside_bare(
    bench: Bench, ledger: Ledger, path: str, *options: str, bare_path: str = ""
) -> list[tuple[float, float]]:
    """Our rate and the bare route's, in turn. The first pair warms both up, and is left out."""
    key, rounds = new_key(ledger, "{read,request}"), 2 if bench.quick else 26
    with server(*serve_arguments(ledger)) as (ours, _), server("bench.bare_route", ledger.url) as (bare, _):
        pairs = [
            (_rate(ours + path, key, 1, *options), _rate(bare + (bare_path or path), key, 1, *options))
            for _ in range(rounds)
        ]
    return pairs[1:]


def rest(bench: Bench) -> Iterator[Figure]:
    ledger = bench.empty()
    receipt = value(ledger.agent, "select gateledger.record_decision('pr_merge', 'shop', %s)", _ENTRY)
    by_id = f"/api/v1/gate_decisions/{receipt['gate_decision']['id']}"
    ways = [
        ("REST", by_id, 0.6),
        ("/rest/v1", f"/rest/v1/decisions?id=eq.{receipt['gate_decision']['id']}", 0.4),
        ("/rest/v1 by a filter other than id", "/rest/v1/decisions?surface=eq.shop", None),
    ]
    for way, path, target in ways:
        pairs = _beside_bare(bench, ledger, path, "-c8", bare_path=by_id)
        work = f"A small read through {way}, with its key check"
        yield Figure.of_pairs(work, pairs, "requests/s", "bare Starlette route", "of the rate", target)


def decisions(bench: Bench) -> Iterator[Figure]:
    ledger = bench.empty()
    ledger.owner.execute(bare_route.TABLE)
    value(ledger.owner, "select gateledger.apply_policy(%s)", POLICY)
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as script:
        script.write(_ASKING)
        script.flush()
        pairs = _beside_bare(bench, ledger, "/api/agent/tasks/task/requests", "-c32", "-s", script.name)
    stored = "select bool_and(status = 'allow') and count(*) >= %s from gateledger_private.approval_requests"
    if not value(ledger.owner, stored, sum(ours for ours, _ in pairs)):
        raise RuntimeError("Some requests were not allowed, or were replayed.")
    work, against = "Automatic decisions over HTTP, from 32 clients", "bare Starlette route with one INSERT"
    yield Figure.of_pairs(work, pairs, "requests/s", against, "of the rate", 0.55)


def _resident_megabytes(ledger: Ledger) -> float:
    """After searches that match from nothing to everything, and every other read of the API."""
    with (
        server(*serve_arguments(ledger)) as (url, pid),
        httpx.Client(
            base_url=f"{url}/api/v1", headers={"X-API-Key": new_key(ledger)}, timeout=60, trust_env=False
        ) as http,
    ):
        for _, query in queries(ledger):
            http.get("/gate_decisions", params={"query": query, "per_page": 100}).raise_for_status()
        for n in range(1, 21):
            http.get("/gate_decisions", params={"page": n, "per_page": 100}).raise_for_status()
            http.get("/gate_calibration", params={"gate": "pr_merge", "surface": "shop"}).raise_for_status()
            http.get(f"/gate_decisions/{n}").raise_for_status()
            http.get("/gate_surfaces").raise_for_status()
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) * 1024 / 1e6


def memory(bench: Bench) -> Iterator[Figure]:
    grown, young = _resident_megabytes(bench.large), _resident_megabytes(bench.small)
    work, against = f"Server memory at {bench.large.size:,}", f"itself at {bench.small.size:,}"
    yield Figure(work, grown, young, "MB", against, "times the cost", 1.2)
