"""A pause and a quota, as each kind of caller meets them."""

import json
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import anyio
import httpx
import psycopg
import pytest
from playwright.sync_api import expect

from gateledger.client import AsyncGate, Gate, GateError, Stopped
from support.agents import Wire, lines_in, proxied, text_of
from support.approvals import apply_example_policy, ask, poll, review
from support.browser import Person, follow, press, session
from support.database import ROOT, gateledger
from support.reviewing import become, fits_its_screen
from support.servers import McpClient, eventually, serving

pytest_plugins = ["support.agents", "support.browser", "support.reviewing"]
ASK = "select gateledger.request_decision('t', 'issue_refund', 'Refund', '{\"amount\": 1}')"


def spend(http, token):
    return http.post("/api/agent/approvals/validate", json={"task_id": "task.1", "signature": token})


def approved_token(db, http, amount=500):
    review(db, (decision := ask(http, amount))["thread_id"], "approve")
    return poll(http, decision).json()["approval_token"]


def test_nothing_that_starts_after_a_pause_commits_is_permitted_on_either_server(db, http, server, key):
    apply_example_policy(db)
    tokens = [approved_token(db, http, 200 + n) for n in range(60)]
    paused, results = threading.Event(), []

    def work(url, own_tokens):
        with httpx.Client(base_url=url, headers={"X-API-Key": key}, timeout=60) as client:
            for n, token in enumerate(own_tokens):
                if n == len(own_tokens) - 3:  # However slow the pause is, each worker has calls left after it.
                    assert paused.wait(60)
                results.append((paused.is_set(), None, ask(client, 1)["status"] == "allow"))
                results.append((paused.is_set(), token, spend(client, token).json()["valid"]))

    with serving(db) as second, ThreadPoolExecutor(4) as pool:
        working = [pool.submit(work, url, tokens[n::4]) for n, url in enumerate([server, second] * 2)]
        eventually(lambda: len(results) >= 16)
        db.rows("select gateledger.pause()")
        paused.set()
        for worker in working:
            worker.result()

    assert {permitted for started_after, _, permitted in results if started_after} == {False}
    assert {token is None for _, token, permitted in results if permitted} == {True, False}
    db.rows("select gateledger.resume()")
    assert all(spend(http, token).json()["valid"] != was_spent for _, token, was_spent in results if token)


@pytest.mark.parametrize("level", ["read committed", "repeatable read", "serializable"])
@pytest.mark.parametrize("is_spend", [False, True], ids=["request", "spend"])
def test_a_transaction_that_began_before_the_pause_is_bound_and_does_not_delay_it(db, http, key, level, is_spend):
    apply_example_policy(db)
    token = approved_token(db, http)
    query = f"select gateledger.validate_approval('task.1', '{token}')" if is_spend else ASK
    with db.connect(db.agents_url) as service:
        service.execute("select set_config('gateledger.credential', %s, false)", [key])
        service.execute(f"begin isolation level {level}")
        assert service.execute(ASK).fetchone()[0]["status"] == "allow"
        db.rows("set lock_timeout = '20s'; select gateledger.pause('agent')")
        if level != "read committed":
            with pytest.raises(psycopg.errors.SerializationFailure):
                service.execute(query)
            service.execute(f"rollback; begin isolation level {level}")
        assert service.execute(query).fetchone()[0]["next_action"] == "stop"


def test_a_pause_that_meets_an_uncommitted_resume_is_not_lost(db):
    db.rows("select gateledger.pause()")
    with db.connect(autocommit=False) as resuming, db.connect() as pausing, ThreadPoolExecutor(1) as pool:
        resuming.execute("select gateledger.resume()")
        again = pool.submit(pausing.execute, "select gateledger.pause()")
        eventually(lambda: db.value("select pg_blocking_pids(%s)", pausing.info.backend_pid))
        resuming.commit()
        assert again.result().fetchone() == (True,)
    assert db.value(ASK)["next_action"] == "stop"


def by_hook(site, _):
    call = {"hook_event_name": "PreToolUse", "session_id": "s", "cwd": "/srv", "tool_name": "Bash", "tool_input": {}}
    said = json.loads(gateledger("hook", "claude-code", "--wait", 100, input=json.dumps(call), env=site.env).stdout)
    assert (said["continue"], said["hookSpecificOutput"]["permissionDecision"]) == (False, "deny")
    return said["stopReason"]


def by_guard(site, record):
    done = gateledger("guard", "--tool", "touch", "--subject", "Touch", "--", "touch", record, env=site.env)
    assert (done.returncode, record.exists()) == (77, False)
    return done.stderr


def by_proxy(site, record):
    server = [sys.executable, "-S", ROOT / "tests/py/support/recording_server.py", record]
    with Wire(proxied("t", "--wait", 45, "--", *server), site.env) as client:
        client.call(1, "deploy")
        said = text_of(client.receive())
    assert not any(b"tools/call" in line for line in lines_in(record))
    return said


def by_client(site, _):
    with Gate(site.url, site.key) as gate, pytest.raises(Stopped) as refusal:
        gate.run(lambda: pytest.fail("It ran."), {}, tool_name="deploy")
    return refusal.value.for_model


def by_async_client(site, _):
    async def deploy():
        pytest.fail("It ran.")

    async def run():
        async with AsyncGate(site.url, site.key) as gate:
            await gate.run(deploy, {})

    with pytest.raises(Stopped) as refusal:
        anyio.run(run)
    return refusal.value.for_model


def by_mcp(site, _):
    call = {"task_id": "t", "tool_name": "deploy", "subject": "Deploy", "wait": 25}
    return (
        McpClient(site.url, site.key, "tool_groups=approvals").call("request_decision_and_poll", **call).content[0].text
    )


@pytest.mark.parametrize("calling", [by_hook, by_guard, by_proxy, by_client, by_async_client, by_mcp])
def test_a_caller_that_waits_is_told_to_stop_and_so_is_its_next_call(site, tmp_path, calling):
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(calling, site, tmp_path / "record")
        thread_id = site.waiting()
        assert site.db.cli("pause", "--key", site.name).returncode == 0
        # Sooner than a poll would end by itself.
        told = [waiting.result(20), calling(site, tmp_path / "record")]
    assert all("This agent is paused by the operator" in said and "End your turn" in said for said in told), told
    assert site.threads() == {thread_id: "pending_review"}


def test_the_commands_say_what_they_did_and_what_is_still_paused(db):
    db.key("bot")
    assert "--task needs --key" in db.cli("pause", "--task", "t").stderr
    assert "has made no request" in db.cli("pause", "--key", "bot", "--task", "mistyped").stderr
    assert [db.cli("pause").stderr.split()[0] for _ in range(2)] == ["Paused", "Already"]
    assert "There is no pause of the key bot" in db.cli("resume", "--key", "bot").stderr
    left = db.cli("resume").stdout
    assert ("mistyped" in left, "whole gate" in left) == (True, False)
    assert "Nothing is paused" in db.cli("resume", "--key", "bot", "--task", "mistyped").stdout


def test_a_key_over_its_quota_gets_a_429_that_a_client_does_not_retry(db, http, server, key):
    assert "10 kB" in db.cli("key", "quota", "agent", "10KiB").stdout
    assert "invalid size" in db.cli("key", "quota", "agent", "plenty").stderr
    decision = ask(http, preview="word " * 3000)
    eventually(lambda: db.value("select bytes_today from gateledger.quotas") > 15000)

    refused = http.post("/api/agent/tasks/t/events", json={"event_type": "note"})
    assert (refused.status_code, refused.json()["code"]) == (429, "over_quota")
    assert poll(http, decision).status_code == 200
    began = time.monotonic()
    with Gate(server, key, retry_for=60) as gate, pytest.raises(GateError, match="quota of 10240 bytes"):
        gate.ask("deploy", {})
    assert time.monotonic() - began < 60


@pytest.mark.slow
def test_an_owner_stops_a_task_and_an_admin_stops_all(db, server, screen):
    admin = session(db, "root", admin=True)
    key = db.value("select gateledger.create_key('laptop', '{request}', 'reviewer')")
    with httpx.Client(base_url=server, headers={"X-API-Key": key}, timeout=60) as http:
        odd = {"task_id": "one\n100%25 <b>", "tool_name": "deploy", "subject": "Deploy"}
        screen.goto(http.post("/rpc/request_decision", json=odd).json()["review_url"])
        follow(screen.get_by_role("button", name="Stop task"))
        assert http.post("/rpc/request_decision", json=odd).json()["next_action"] == "stop"
        assert ask(http, task="other")["next_action"] == "wait"
        expect(screen.get_by_role("button", name="Stop all agents")).to_have_count(0)
        follow(screen.get_by_role("button", name="Stop agent"))
        assert "This agent is paused by reviewer." in ask(http, task="other")["reason"]
        assert fits_its_screen(screen)

        with Person(server, session(db, "colleague")) as colleague:
            assert colleague.submit("/reviews/agents/pause").status_code == 403
            assert "laptop" not in colleague.get("/reviews/agents").text
        screen.goto("/gate_decisions")
        expect(screen.locator(".paused")).to_contain_text("the agent laptop, by reviewer")

        become(screen, server, admin)
        screen.goto("/reviews/agents")
        press(screen, "Stop all agents")
        follow(screen.get_by_role("button", name="Resume the agent laptop"))
        assert "The gate is paused by root." in ask(http, task="other")["reason"]
        follow(screen.get_by_role("button", name="Resume the whole gate"))
        assert ask(http, task="other")["next_action"] == "wait"
