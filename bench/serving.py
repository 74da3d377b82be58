"""The real server: its rate on a small read, and its memory."""

import re
import secrets
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

import httpx

from bench.figures import Figure
from bench.ledgers import Bench, Ledger, value
from bench.reading import queries
from gateledger.embedded import instance

_ENTRY = '{"pr": "https://git.example.com/acme/shop/pull/722", "decided_at": "2026-09-02", "decision": "hold"}'


@contextmanager
def _server(*arguments: str) -> Iterator[tuple[str, int]]:
    """The URL and process id of a Python module that serves on loopback."""
    with subprocess.Popen([sys.executable, "-m", *arguments], stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            url = next((line.split()[-1] for line in process.stdout if "is listening on" in line), None)
            if url is None:
                raise RuntimeError(f"{arguments[0]} did not start.")
            yield url, process.pid
        finally:
            process.terminate()


def _serve(ledger: Ledger) -> list[str]:
    agents, people = ledger.url_of(instance.AGENTS), ledger.url_of(instance.PEOPLE)
    return ["gateledger", "serve", "--port", "0", "--database-url", agents, "--people-database-url", people]


def _key(ledger: Ledger) -> str:
    return str(value(ledger.owner, "select gateledger.create_key(%s, '{read}')", f"bench-{secrets.token_hex(4)}"))


def _rate(url: str, key: str, seconds: int) -> float:
    httpx.get(url, headers={"X-API-Key": key}, timeout=60, trust_env=False).raise_for_status()
    report = subprocess.check_output(["wrk", "-t1", "-c8", f"-d{seconds}", "-H", f"X-API-Key: {key}", url], text=True)
    if "Non-2xx" in report or "Socket errors" in report:
        raise RuntimeError(f"Some requests failed:\n{report}")
    return float(re.findall(r"Requests/sec:\s+([\d.]+)", report)[0])


def rest(bench: Bench) -> Iterator[Figure]:
    ledger = bench.empty()
    key = _key(ledger)
    receipt = value(ledger.agent, "select gateledger.record_decision('pr_merge', 'shop', %s)", _ENTRY)
    path = f"/api/v1/gate_decisions/{receipt['gate_decision']['id']}"
    with _server(*_serve(ledger)) as (ours, _), _server("bench.bare_route", ledger.url) as (bare, _):
        rounds, seconds = (3, 1) if bench.quick else (5, 2)
        rates = [[_rate(url + path, key, seconds) for url in (ours, bare)] for _ in range(rounds)]
    mine, theirs = (median(side) for side in zip(*rates, strict=True))
    work = "A small read through REST, with its key check"
    yield Figure(work, mine, theirs, "requests/s", "bare Starlette route", "of the rate", 0.6)


def _resident_megabytes(ledger: Ledger) -> float:
    """After searches that match from nothing to everything, and every other read of the API."""
    with (
        _server(*_serve(ledger)) as (url, pid),
        httpx.Client(
            base_url=f"{url}/api/v1", headers={"X-API-Key": _key(ledger)}, timeout=60, trust_env=False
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
