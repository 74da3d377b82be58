"""The gate as a fleet uses it: a long history, many keys, waiting clients, reviewers and searches, all at once."""

import asyncio
import json
import os
import re
import resource
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import httpx
import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from bench.archive import entries
from bench.figures import Figure
from bench.ledgers import Bench, Ledger, value
from bench.serving import server
from gateledger.embedded import instance

_KEYS = 100
_ANSWERS_A_SECOND, _SEARCHES_A_SECOND = 5, 2
_POLICY = {
    "tools": {"refund": {"rules": [{"type": "between", "key": "amount", "min": 0, "max": 100, "action": "allow"}]}}
}
_TLS = ssl.create_default_context()  # httpx would otherwise load the certificates for each client.

# Written around the triggers, with seals that have the right size and prove nothing.
_HISTORY = """
set session_replication_role = replica;
insert into gateledger_private.approval_requests (
  principal, requested_by, task_id, is_revision, tool_name, subject, payload, status, reason, policy_version, created_at
)
select 'key:' || 1 + n % {keys}, 'agent', md5((n / 20)::text), false, 'refund', 'Refund order ' || n,
  jsonb_build_object('order', n, 'amount', 40), 'allow', 'Rule 1 allows it.', 1, now() - ({size} - n) * interval '1 s'
from generate_series(1, {size}) n;
insert into gateledger_private.seals (leaf_index, kind, row_id, leaf_hash)
select h.size + row_number() over (order by r.id) - 1, 'request', r.id, sha256(r.id::text::bytea)
from gateledger_private.approval_requests r, gateledger_private.seal_head h where r.id > {already};
update gateledger_private.seal_head
set size = size + {size}, peaks = array_fill(sha256(''), array[bit_count((size + {size})::bit(64))::integer]);
reset session_replication_role;
"""
_POOLER = """
[databases]
* = host={host} port={port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {listen}
unix_socket_dir =
pool_mode = transaction
auth_type = trust
auth_file = {users}
"""
_WRK = """
local keys, n = {{{keys}}}, 0
function request()
  n = n + 1
  local body = '{{"tool_name": "refund", "subject": "Refund order %d", "payload": {{"order": %d, "amount": 40}}}}'
  local path = string.format("/api/agent/tasks/task-%d/requests", math.floor(n / 2000))
  return wrk.format("POST", path, {{["X-API-Key"] = keys[n % #keys + 1]}}, string.format(body, n, n))
end
function done(summary, latency)
  print(string.format("rate %f p99 %f", summary.requests / summary.duration * 1e6, latency:percentile(99) / 1000))
end
"""
_BYTES = """
select sum(pg_total_relation_size(oid))::bigint from pg_class
where relnamespace = 'gateledger_private'::regnamespace and relkind = 'r' and relname <> 'seal_queue'
"""


@dataclass
class _Fleet:
    ledger: Ledger
    url: str
    keys: list[str]
    waiting: list[str] = field(default_factory=list)
    lags: list[float] = field(default_factory=list)

    def client(self, number: int) -> httpx.AsyncClient:
        headers = {"X-API-Key": self.keys[number % _KEYS]}
        return httpx.AsyncClient(base_url=self.url, headers=headers, timeout=120, verify=_TLS, trust_env=False)


def fleet(bench: Bench) -> Iterator[Figure]:
    history, waiters, seconds = (20_000, 50, 3) if bench.quick else (2_000_000, 1000, 60)
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    ledger, keys = _gate(bench)

    with _served(ledger) as url:
        before = value(ledger.owner, _BYTES)
        calm_rate, calm_p99 = _decide(url, keys, max(seconds // 4, 2))
    value(ledger.owner, "select gateledger.checkpoint()")
    yield _storage(ledger, value(ledger.owner, _BYTES) - before)

    _add_history(bench, ledger, history)
    with _served(ledger) as url:
        crowd = _Fleet(ledger, url, keys)
        rate, p99 = asyncio.run(_in_a_crowd(crowd, waiters, seconds))

    work, against = f"A fleet, after {history:,} requests", "the same calls alone, on an empty database"
    yield Figure(f"{work}: automatic decisions", rate, calm_rate, "a second", against, "of the rate")
    yield Figure(f"{work}: their 99th percentile", p99, calm_p99, "ms", against, "times the cost")
    yield Figure(
        f"{work}: the longest wait for a seal", max(crowd.lags), 1, "s", "maintenance's pause", "times the cost"
    )


def _gate(bench: Bench) -> tuple[Ledger, list[str]]:
    ledger = bench.empty()
    value(ledger.owner, "select gateledger.apply_policy(%s)", json.dumps(_POLICY))
    make_key = "select gateledger.create_key(%s, '{read,request}')"
    keys = [value(ledger.owner, make_key, f"agent-{number}") for number in range(_KEYS)]
    return ledger, keys


def _storage(ledger: Ledger, growth: int) -> Figure:
    ledger.owner.execute(
        "create table bare as select id, task_id, tool_name, subject, payload"
        " from gateledger_private.approval_requests; alter table bare add primary key (id)"
    )
    count, bare = ledger.owner.execute("select count(*), pg_total_relation_size('bare') from bare").fetchall()[0]
    work = "Stored for each small request, with its seal and indexes"
    return Figure(work, growth / count, bare / count, "bytes", "a bare row", "times the cost")


def _add_history(bench: Bench, ledger: Ledger, size: int) -> None:
    for gate, surface, entry in entries(150 if bench.quick else 1500):
        value(ledger.agent, "select gateledger.record_decision(%s, %s, %s)", gate, surface, json.dumps(entry))
    while any(value(ledger.owner, "select gateledger.run_maintenance()").values()):
        pass
    already = value(ledger.owner, "select max(id) from gateledger_private.approval_requests")
    statements = _HISTORY.format(keys=_KEYS, size=size, already=already)
    with psycopg.connect(
        make_conninfo(bench.server_url, dbname=ledger.owner.info.dbname), autocommit=True
    ) as superuser:
        superuser.execute(statements.encode())
        superuser.execute("vacuum analyze")
        superuser.execute("checkpoint")


@contextmanager
def _served(ledger: Ledger) -> Iterator[str]:
    """Two workers behind PgBouncer."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        (users := Path(folder, "users")).write_text(f'"{instance.AGENTS}" ""\n"{instance.PEOPLE}" ""\n')
        direct = conninfo_to_dict(ledger.url)
        (settings := Path(folder, "pgbouncer.ini")).write_text(_POOLER.format(**direct, listen=port, users=users))
        command = ["pgbouncer", "--quiet", *["--user", "postgres"] * (os.geteuid() == 0), str(settings)]
        agents, people = (
            make_conninfo(ledger.url, user=login, host="127.0.0.1", port=port)
            for login in (instance.AGENTS, instance.PEOPLE)
        )
        urls = [
            "--database-url",
            agents,
            "--people-database-url",
            people,
            "--listen-url",
            ledger.url_of(instance.AGENTS),
        ]
        with subprocess.Popen(command, env={"PATH": f"{os.environ['PATH']}:/usr/sbin"}) as pooler:
            try:
                with server("gateledger", "serve", "--port", "0", "--workers", "2", *urls) as (url, _):
                    httpx.get(f"{url}/health", timeout=60, trust_env=False).raise_for_status()
                    time.sleep(2)  # For the second worker.
                    yield url
            finally:
                pooler.terminate()


def _decide(url: str, keys: list[str], seconds: int) -> tuple[float, float]:
    """The rate and the 99th percentile, in milliseconds, of 32 clients that ask without a pause."""
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as script:
        print(_WRK.format(keys=", ".join(map(json.dumps, keys))), file=script, flush=True)
        command = ["wrk", "-t1", "-c32", f"-d{seconds}", "--timeout", "30", "-s", script.name, url]
        report = subprocess.check_output(command, text=True)
    if "Non-2xx" in report or "Socket errors" in report:
        raise RuntimeError(f"Some requests failed:\n{report}")
    ((rate, p99),) = re.findall(r"rate (\S+) p99 (\S+)", report)
    return float(rate), float(p99)


async def _in_a_crowd(crowd: _Fleet, waiters: int, seconds: int) -> tuple[float, float]:
    """A failure of anyone in the crowd fails the run."""
    async with asyncio.TaskGroup() as group:
        tasks = []
        for number in range(waiters):
            tasks.append(group.create_task(_wait_for_people(crowd, number)))
            while len(crowd.waiting) < number - 20:
                await asyncio.sleep(0.01)
        tasks += [group.create_task(job(crowd)) for job in (_answer, _search, _watch_sealing)]
        print(f"{waiters} clients are waiting.", file=sys.stderr)
        measured = await asyncio.to_thread(_decide, crowd.url, crowd.keys, seconds)
        for task in tasks:
            task.cancel()
    return measured


async def _wait_for_people(crowd: _Fleet, number: int) -> None:
    task, call = f"waiter-{number}", {"tool_name": "refund", "payload": {"order": number, "amount": 500}}
    async with crowd.client(number) as http:
        while True:
            asked = await http.post(f"/api/agent/tasks/{task}/requests", json={**call, "subject": "A large refund"})
            decision = asked.raise_for_status().json()
            crowd.waiting.append(decision["thread_id"])
            while decision["status"] == "pending_review":
                polled = await http.get("/api/agent/decisions", params={"thread_id": decision["thread_id"], "wait": 25})
                decision = polled.raise_for_status().json()
            token = {"task_id": task, "signature": decision["approval_token"]}
            (await http.post("/api/agent/approvals/validate", json={**call, **token})).raise_for_status()


async def _answer(crowd: _Fleet) -> None:
    """A signed-in person reads the inbox and approves the oldest thread."""
    owner = crowd.ledger.owner
    value(owner, "select gateledger.add_person('reviewer')")
    session = value(owner, "select gateledger_private.open_sign_in(id) from gateledger_private.people")
    async with await psycopg.AsyncConnection.connect(crowd.ledger.url_of(instance.PEOPLE), autocommit=True) as person:
        await person.execute("select set_config('gateledger.credential', %s, false)", [session])
        while True:
            await person.execute("select gateledger.list_reviews()")
            await person.execute("select gateledger.review_thread(%s, 'original', 'approve')", [crowd.waiting.pop(0)])
            await asyncio.sleep(1 / _ANSWERS_A_SECOND)


async def _search(crowd: _Fleet) -> None:
    async with crowd.client(0) as http:
        while True:
            for query in ("deadlock", "batch_job.yml", "stale handler"):
                (await http.get("/api/v1/gate_decisions", params={"query": query})).raise_for_status()
                await asyncio.sleep(1 / _SEARCHES_A_SECOND)


async def _watch_sealing(crowd: _Fleet) -> None:
    async with crowd.client(0) as http:
        while True:
            crowd.lags.append((await http.get("/health")).raise_for_status().json()["sealing"]["oldest_seconds"])
            await asyncio.sleep(0.5)
