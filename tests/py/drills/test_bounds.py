"""Timeouts and bounds: a quick refusal that says when to try again, and no harm done."""

import json
import select
import socket
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, suppress
from functools import partial
from urllib.parse import urlsplit

import httpx
import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from gateledger.server import errors, protocol
from support.approvals import review
from support.drills import DECISIONS, Agent
from support.servers import McpClient, ServeProcess, eventually, serving

BLOCKED = "select 1 from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'"
BLOCKED_AGENTS = f"{BLOCKED} and usename = 'gateledger_agents'"


def connect(url):
    return socket.create_connection(("127.0.0.1", urlsplit(url).port), timeout=30)


def refusal(response):
    return response.status_code, response.json()["code"], int(response.headers["Retry-After"]) > 0


@pytest.mark.parametrize("where", ["server", "login"])
def test_a_stuck_statement_is_given_up_and_cancelled(db, key, where):
    if where == "login":
        db.rows(f"alter role gateledger_agents in database {db.connection.info.dbname} set statement_timeout = '3s'")
    flags = ("--statement-timeout", 3 if where == "server" else 600)
    with ServeProcess("--only", "agents", "--database-url", db.agents_url, *flags) as served:
        agent = Agent(served.url, key)
        with db.connect(autocommit=False) as blocker:
            blocker.execute("lock table gateledger_private.gate_decisions in share mode")
            assert refusal(agent.record("stuck")) == (503, "unavailable", True)
            eventually(lambda: not db.rows(BLOCKED))
        eventually(lambda: agent.record("free", idempotency_key="a").is_success)
        # Waiting for a reviewer is no statement, so it may take longer.
        assert agent.poll(agent.open_thread(), wait=4).json()["status"] == "pending_review"
    assert db.rows("select title from gateledger.decisions") == [("free",)]


def test_clients_past_max_waiting_are_refused_and_the_others_served(db, key):
    flags = ("--only", "agents", "--database-url", db.agents_url, "--max-waiting", 5, "--pool-size", 2)
    with ServeProcess(*flags) as served, ThreadPoolExecutor(7) as pool:
        agent = Agent(served.url, key)
        thread = agent.open_thread()
        answers = as_completed([pool.submit(agent.poll, thread, wait=25) for _ in range(7)])
        assert [refusal(next(answers).result()) for _ in range(2)] == [(429, "too_many", True)] * 2
        assert agent.record("while five wait on two connections").status_code == 201
        assert agent.poll(thread).json()["status"] == "pending_review"
        review(db, thread, "approve")
        assert [answer.result().json()["status"] for answer in answers] == ["approved"] * 5
        assert agent.poll(agent.open_thread(), wait=1).status_code == 200


def test_open_threads_are_bounded_for_each_key(db, key, tmp_path):
    (tmp_path / "policy.toml").write_text("max_open_threads = 2\n[tools.refund]\n")
    assert db.cli("policy", "apply", tmp_path / "policy.toml").returncode == 0
    with serving(db) as url:
        agent = Agent(url, key)
        first, _ = agent.open_thread(), agent.open_thread()
        assert refusal(agent.ask()) == (429, "too_many", True)
        assert Agent(url, db.key("other")).ask().status_code == 200
        review(db, first, "approve")
        assert agent.ask().status_code == 200


def test_slow_reads_leave_connections_for_approvals_and_health(db, key):
    """A lock stands in for a slow search. Three keys each send more of them than the pool has connections."""
    with serving(db, pool_size=4) as url, ThreadPoolExecutor(15) as pool:
        readers = [Agent(url, key), Agent(url, db.key("second")), Agent(url, db.key("third"))]
        with db.connect(autocommit=False) as blocker:
            blocker.execute("lock table gateledger_private.gate_decision_feedbacks")
            reads = [pool.submit(readers[0].get, f"{DECISIONS}/1") for _ in range(5)]
            eventually(lambda: len(db.rows(BLOCKED_AGENTS)) == 1)
            assert readers[1].post("/rpc/normalize_surface", surface="A").json() == "a"

            reads += [pool.submit(reader.get, f"{DECISIONS}/1") for reader in readers[1:] for _ in range(5)]
            eventually(lambda: len(db.rows(BLOCKED_AGENTS)) == 2)
            assert readers[0].ask().status_code == readers[0].get("/health").status_code == 200
            assert not McpClient(url, key, "").call("get_decision", task_id="task").is_error
            assert len(db.rows(BLOCKED_AGENTS)) == 2
        assert {read.result().status_code for read in reads} == {404}


def test_one_key_cannot_take_every_connection_with_approvals(db, key):
    with serving(db, pool_size=4) as url, ThreadPoolExecutor(6) as pool:
        with db.connect(autocommit=False) as blocker:
            # Its retries wait for this first attempt to commit.
            blocker.execute("select set_config('gateledger.credential', %s, true)", [key])
            blocker.execute(
                "select gateledger.request_decision('task', 'refund', 'Refund an order', idempotency_key => 'k')"
            )
            retries = [pool.submit(Agent(url, key).ask, idempotency_key="k") for _ in range(6)]
            eventually(lambda: len(db.rows(BLOCKED_AGENTS)) == 2)
            assert Agent(url, db.key("other")).ask().status_code == 200
        assert {retry.result().status_code for retry in retries} == {200}


def test_a_key_that_fills_the_waiting_places_gives_one_up(db, key):
    with serving(db, max_waiting=2) as url, ThreadPoolExecutor(4) as pool:
        greedy, other = Agent(url, key), Agent(url, db.key("other"))
        crowded, own = greedy.open_thread(), other.open_thread()
        answers = as_completed([pool.submit(greedy.poll, crowded, wait=25) for _ in range(3)])
        assert next(answers).result().status_code == 429

        waiting = pool.submit(other.poll, own, wait=25)
        assert next(answers).result().json()["status"] == "pending_review"
        assert greedy.poll(crowded, wait=25).status_code == 429
        for thread in (own, crowded):
            review(db, thread, "approve")
        assert waiting.result().json()["status"] == next(answers).result().json()["status"] == "approved"


def test_a_client_that_leaves_stops_waiting(db, key):
    with serving(db, max_waiting=1) as url:
        agent = Agent(url, key)
        thread = agent.open_thread()
        requests = [f"GET /api/agent/decisions?thread_id={thread}&wait=25 HTTP/1.1\r\n\r\n"]
        for revision in ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"):
            meta = {
                f"io.modelcontextprotocol/{k}": v
                for k, v in (("protocolVersion", revision), ("clientCapabilities", {}))
            }
            params = {"name": "get_decision", "arguments": {"thread_id": thread, "wait": 25}}
            params["_meta"] = meta if revision >= "2026" else {}
            body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})
            requests.append(
                f"POST /mcp HTTP/1.1\r\nAccept: application/json\r\nContent-Type: application/json\r\n"
                f"MCP-Protocol-Version: {revision}\r\nMcp-Method: tools/call\r\nMcp-Name: get_decision\r\n"
                f"Content-Length: {len(body)}\r\n\r\n{body}"
            )

        def has_room():
            return agent.poll(thread, wait=0.001).status_code == 200

        def takes_the_place(client, request):
            """It is sent again if it is refused, as it is when has_room holds the place at that moment."""
            if request not in sent or (select.select([client], [], [], 0)[0] and client.recv(65536)):
                client.sendall(request.replace("\r\n", f"\r\nHost: localhost\r\nX-API-Key: {key}\r\n", 1).encode())
                sent.add(request)
            time.sleep(0.05)
            return not has_room()

        sent = set()
        for request in requests:
            with socket.create_connection(("127.0.0.1", urlsplit(url).port)) as client:
                eventually(partial(takes_the_place, client, request))
            eventually(has_room, seconds=15)


def test_a_head_without_end_is_refused(db):
    with (
        ServeProcess("--only", "agents", "--database-url", db.agents_url) as served,
        socket.create_connection(("127.0.0.1", urlsplit(served.url).port), timeout=30) as client,
    ):
        client.sendall(b"GET /health HTTP/1.1\r\nHost: localhost\r\nX-Long: ".ljust(64 * 1024 + 1, b"a"))
        assert b"limit of 64 KiB" in client.makefile("rb").read()
        assert Agent(served.url, "").post("/rpc/health", padding="a" * 200_000).status_code == 401


POST = b"POST /rpc/health HTTP/1.1\r\nHost: %s\r\nContent-Length: 2\r\n\r\n{"
# What a client sends at first, and what it goes on sending.
UNFINISHED = {
    "nothing": (b"", b""),
    "half a head": (b"GET /health HTTP/1.1\r\nHo", b""),
    "a trickle": (b"GET /health HTTP/1.1\r\nX-Slow: ", b"a"),
    "half a body": (POST % b"localhost", b""),
    "a refused request's end": (POST % b"unknown", b""),
    "a whole request and half of the next": (POST % b"localhost" + b"}GET /he", b""),
    "blank lines after a request": (POST % b"localhost" + b"}", b"\r\n"),
}


def test_a_request_that_is_never_finished_is_closed_and_one_that_waits_is_not(db, key, monkeypatch):
    assert protocol.REQUEST_SECONDS < 75
    monkeypatch.setattr(protocol, "REQUEST_SECONDS", 1)

    def is_closed(client, more):
        with suppress(ConnectionError):
            client.sendall(more)
            return select.select([client], [], [], 0)[0] and not client.recv(65536)
        return True

    with serving(db, people_url=None) as url, ExitStack() as stack:
        clients = {name: stack.enter_context(connect(url)) for name in UNFINISHED}
        for name, (first, _) in UNFINISHED.items():
            clients[name].sendall(first)
        refused = clients.pop("a refused request's end")
        assert refused.recv(65536).startswith(b"HTTP/1.1 421")
        refused.sendall(b"}")
        eventually(partial(is_closed, refused, b""))
        for name, client in clients.items():
            eventually(partial(is_closed, client, UNFINISHED[name][1]))
        agent = Agent(url, key)
        assert agent.poll(agent.open_thread(), wait=2).json()["status"] == "pending_review"


def test_health_fails_when_the_database_has_no_room_to_write(db):
    """Only root can make a small disk, so a limit on the size of files stands in for a full one."""
    db.rows(f"alter database {db.connection.info.dbname} set temp_file_limit = '256kB'")
    with serving(db, people_url=None) as url:
        assert refusal(httpx.get(f"{url}/health", timeout=60)) == (503, "unavailable", True)
        assert Agent(url, db.key()).get(DECISIONS).status_code == 200


def test_a_lock_timeout_on_the_login_is_reported_as_a_timeout(db, key):
    db.rows(f"alter database {db.connection.info.dbname} set lock_timeout = '100ms'")
    with serving(db, people_url=None) as url, db.connect(autocommit=False) as blocker:
        blocker.execute("lock table gateledger_private.gate_decisions in share mode")
        assert refusal(Agent(url, key).record("stuck")) == (503, "unavailable", True)
    assert errors.as_http(psycopg.errors.TransactionTimeout()).status_code == 503


def test_a_connect_timeout_in_the_url_holds(db, key):
    """Postgres itself is made to take three seconds over each connection, which is longer than our default."""
    slow = make_conninfo(db.agents_url, options="-c post_auth_delay=3", connect_timeout=30)
    with serving(db, agents_url=slow, people_url=None) as url:
        assert Agent(url, key).ask().status_code == 200


def test_a_pool_that_may_not_grow_still_serves_everyone(db, key):
    """Postgres refuses each further connection, as at a login's connection limit. That is no outage."""
    with serving(db, people_url=None) as url, ThreadPoolExecutor(8) as pool:
        agent = Agent(url, key)
        assert agent.ask().status_code == 200
        db.rows(f"alter database {db.connection.info.dbname} connection limit 1")
        assert {answer.status_code for answer in pool.map(lambda _: agent.ask(), range(40))} == {200}
