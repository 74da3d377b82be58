"""The Python client and `gateledger guard` fail closed."""

import asyncio
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
from decimal import Decimal

import pytest
from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from gateledger.client import Gate, GateError, Rejected, TimedOut
from support.approvals import apply_example_policy, review
from support.database import GATELEDGER, ROOT, gateledger, run
from support.servers import asgi_server


@pytest.fixture
def gate(db, server, key):
    apply_example_policy(db)
    with Gate(server, key) as gate:
        yield gate


@pytest.fixture
def ran():
    return []


@pytest.fixture
def issue_refund(ran):
    def issue_refund(amount, **rest):
        ran.append({"amount": amount, **rest})
        return "done"

    return issue_refund


def answering(db, *answers):
    """An on_pending that has a person give these answers in turn."""
    queue = list(answers)
    return lambda proposal: review(db, proposal.thread_id, queue.pop(0), "250 at most")


def events(db):
    return [name for (name,) in db.rows("select event_type from gateledger_private.task_events order by id")]


def test_allow_runs_and_reject_does_not(db, gate, issue_refund, ran):
    guarded = gate.guard(task_id="../a b/..")(issue_refund)
    assert guarded(80, order="A") == "done"
    for refused in ({"amount": Decimal("5000.0000000000000001")}, {"amount": 9000, "customer": {"note": "x"}}):
        with pytest.raises(Rejected, match="above 5000"):
            guarded(**refused)
    with pytest.raises(TypeError):
        guarded(80, order=object())
    with pytest.raises(ValueError, match="JSON"):
        guarded(float("nan"))
    assert (ran, events(db)) == ([{"amount": 80, "order": "A"}], ["tool.succeeded"])
    assert db.rows("select distinct task_id from gateledger_private.approval_requests") == [("../a b/..",)]


def test_the_revised_call_is_what_runs(db, gate):
    class Shop:
        @gate.guard(
            subject="Refund {amount}",
            on_pending=answering(db, "request_changes", "approve"),
            on_changes=lambda proposal: proposal.arguments | {"amount": int(proposal.message.split()[0])},
        )
        def issue_refund(self, amount, /, *lines, rate=0.1):
            return amount, lines, rate

    assert Shop().issue_refund(500, "a", "b") == (250, ("a", "b"), 0.1)
    assert db.rows("select title, decision from gateledger.decisions") == [("issue_refund", "approved")]


def test_policy_sees_the_default_of_an_argument_that_a_revision_drops(db, gate, ran):
    @gate.guard(on_pending=answering(db, "request_changes"), on_changes=lambda _: {"order": "B"})
    def issue_refund(order, amount=9000):
        ran.append(amount)

    with pytest.raises(Rejected, match="above 5000"):
        issue_refund("A", 500)
    assert ran == []


def test_arguments_changed_while_waiting_do_not_run(db, gate, issue_refund, ran):
    arguments = {"amount": 500, "to": ["a"]}

    def meddle(proposal):
        arguments["to"].append("b")
        proposal.arguments["to"].append("c")
        review(db, proposal.thread_id, "approve")

    gate.run(issue_refund, arguments, on_pending=meddle)
    assert ran == [{"amount": 500, "to": ["a"]}]


@pytest.mark.parametrize(("answer", "logged"), [("reject", []), ("request_changes", ["thread.cancelled"])])
def test_a_persons_no(db, gate, issue_refund, ran, answer, logged):
    with pytest.raises(Rejected, match="250 at most"):
        gate.run(issue_refund, {"amount": 500}, on_pending=answering(db, answer))
    assert (ran, events(db)) == ([], logged)


def test_resuming_after_a_restart(db, gate, server, key, issue_refund, ran):
    with pytest.raises(TimedOut) as timed_out:
        gate.run(issue_refund, {"amount": 500}, timeout=0.1)
    thread_id = timed_out.value.thread_id
    review(db, thread_id, "approve")

    with Gate(server, key) as restarted:
        with pytest.raises(Rejected, match="not the one that was approved"):
            restarted.run(issue_refund, {"amount": 5000}, thread_id=thread_id)
        restarted.run(issue_refund, {"amount": 500}, thread_id=thread_id)
        with pytest.raises(Rejected, match="already used"):
            restarted.run(issue_refund, {"amount": 500}, thread_id=thread_id)
    assert ran == [{"amount": 500}]


def test_an_allowed_revision_does_not_permit_the_original(db, gate, issue_refund, ran):
    options = {"on_pending": answering(db, "request_changes"), "on_changes": lambda _: {"amount": 50}}
    gate.run(issue_refund, {"amount": 500}, **options)
    with pytest.raises(Rejected):
        gate.run(issue_refund, {"amount": 500}, thread_id=db.value("select id from gateledger_private.review_threads"))
    assert ran == [{"amount": 50}]


def test_a_failure_is_logged_and_raised(db, gate):
    with pytest.raises(ZeroDivisionError):
        gate.run(lambda amount: amount / 0, {"amount": 1}, tool_name="issue_refund")
    assert events(db) == ["tool.failed"]


def test_misuse_is_refused_at_once(gate):
    with pytest.raises(TypeError, match="plain function"):
        gate.guard()(asyncio.sleep)
    with pytest.raises(TypeError, match="timeot"):
        gate.guard(timeot=1)(print)
    with pytest.raises(GateError, match="GATELEDGER_API_KEY"):
        Gate()
    for url in ("http://127.0.0.1:abc", "http://127.0.0.1:99999", "http://[bad", "http://127.0.0.1/\udce9"):
        with pytest.raises(GateError, match="not the URL"):
            Gate(url, "key")


async def trickle():
    for _ in range(100):
        yield b" "
        await asyncio.sleep(0.1)
    yield b'{"status": "allow"}'


async def hang(scope, receive, send):
    while (await receive())["type"] != "http.disconnect":
        pass


APPROVED = {"status": "approved", "thread_id": "THR-00000000", "approval_token": "t"}
MISBEHAVIOURS = {
    "unknown status": [JSONResponse({"status": "ALLOW", "next_action": "execute"})],
    "no status": [JSONResponse({"valid": True})],
    "500": [JSONResponse({"status": "allow"}, 500)],
    "redirect": [JSONResponse({"status": "allow"}, 307, {"Location": "/elsewhere"})],
    "garbage": [Response(b"\xff<html>allow")],
    "not an object": [JSONResponse("allow")],
    "no token": [JSONResponse({**APPROVED, "approval_token": None})],
    "no thread": [JSONResponse({"status": "pending_review"})],
    "hang": [hang],
    "trickle": [StreamingResponse(trickle())],
    "valid is not true": [
        JSONResponse(APPROVED),
        JSONResponse({"valid": "false", "tool_name": "issue_refund", "payload": {"amount": 1}}),
    ],
    "another call": [
        JSONResponse(APPROVED),
        JSONResponse({"valid": True, "tool_name": "issue_refund", "payload": {"amount": 2}}),
    ],
    "validation hangs": [JSONResponse(APPROVED), hang],
}


def test_a_misbehaving_server_never_runs_the_function(issue_refund, ran):
    queue = []

    async def answer(_):
        return queue.pop(0)

    app = Starlette(routes=[Route("/{path:path}", answer, methods=["GET", "POST"])])
    with asgi_server(lambda _: app) as url, Gate(url, "key", request_timeout=2, retry_for=0) as gate:
        for name, answers in MISBEHAVIOURS.items():
            queue[:] = answers
            with pytest.raises(GateError):
                gate.run(issue_refund, {"amount": 1})
            assert (ran, queue) == ([], []), name

        # Once it has run, a failure to log that must not look like a refusal.
        queue[:] = [JSONResponse({"status": "allow"}), Response(status_code=500)]
        assert gate.run(issue_refund, {"amount": 1}) == "done"


@pytest.mark.slow
def test_guard(db, server, key, tmp_path):
    rule = {"type": "one_of", "key": "argv.0", "values": ["sh"], "action": "allow"}
    db.rows("select gateledger.apply_policy(%s)", {"tools": {"shell": {"default": "reject", "rules": [rule]}}})
    options = {"env": {**os.environ, "GATELEDGER_URL": server, "GATELEDGER_API_KEY": key}, "cwd": tmp_path}

    def guard(tool, *rest):
        return gateledger("guard", "--tool", tool, "--subject", "{braces} stay", *rest, **options)

    allowed = guard("shell", "--", "sh", "-c", 'echo "$0"; exit 3', "$(touch no) *")
    assert (allowed.returncode, allowed.stdout) == (3, "$(touch no) *\n")
    assert guard("shell", "--", "touch", "no").returncode == 77
    assert guard("shell", "--", "no-such-command").returncode == 127
    assert guard("other", "--timeout", "0", "--", "touch", "yes").returncode == 75
    assert list(tmp_path.iterdir()) == []

    thread_id, payload = db.rows(
        "select thread_id, payload from gateledger_private.approval_requests where tool_name = 'other'"
    )[0]
    assert payload == {"argv": ["touch", "yes"], "cwd": str(tmp_path)}
    another_tool = guard("shell", "--resume", thread_id, "--", "touch", "yes")
    review(db, thread_id, "approve")
    for refused in (another_tool, guard("other", "--resume", thread_id, "--", "touch", "no")):
        assert (refused.returncode, "needs the same --tool, command and folder" in refused.stderr) == (77, True)
    assert guard("other", "--resume", thread_id, "--", "touch", "yes").returncode == 0

    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        options["env"]["GATELEDGER_URL"] = f"http://127.0.0.1:{closed.getsockname()[1]}"
        assert guard("shell", "--retry-for", "0", "--", "sh", "-c", "touch no").returncode == 69
    assert [path.name for path in tmp_path.iterdir()] == ["yes"]


def test_the_guard_example_is_interrupted_and_resumed(db, gate, server, key):
    example = shlex.split(re.search(r"(?m)^gateledger (guard .*)", (ROOT / "docs/client.md").read_text())[1])
    environment = {**os.environ, "GATELEDGER_URL": server.replace("//", "//proxy:secret@"), "GATELEDGER_API_KEY": key}
    with subprocess.Popen(
        [GATELEDGER, *example],
        env=environment,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as waiting:
        link = waiting.stderr.readline().split()[-1]
        waiting.send_signal(signal.SIGINT)
        said = waiting.stderr.read()
    ((thread_id, reason),) = db.rows("select thread_id, reason from gateledger_private.approval_requests")
    assert (link, "could not be evaluated" in reason) == (f"{server}/reviews/{thread_id}", False)
    assert (waiting.returncode, f"--resume {thread_id}" in said) == (130, True)

    review(db, thread_id, "approve")
    resumed = gateledger("guard", "--resume", thread_id, *example[1:], env=environment)
    assert (resumed.returncode, resumed.stdout) == (0, "Deploying to production\n")


@pytest.mark.parametrize(
    ("script", "mode", "status", "cause"),
    [
        (b"#!/bin/sh\n", 0o644, 126, "not executable"),
        (b"#!/bin/sh\r\n", 0o755, 126, "CRLF"),
        (b"#!/usr/bin/env sh\r\n", 0o755, 126, "CRLF"),
        (b"\xef\xbb\xbf#!/bin/sh\n", 0o755, 126, "byte order mark"),
        (b"#!/no/such/shell\n", 0o755, 126, "names /no/such/shell"),
        (b"#!/usr/bin/env no-such-shell\n", 0o755, 126, "names no-such-shell"),
        (b"echo\n", 0o755, 126, "no first line such as #!"),
        # These pass, and get as far as needing a key.
        (b"#! /bin/sh -e\necho\r\n", 0o755, 69, "API key"),
        (b"#!/usr/bin/env -S sh -e\n", 0o755, 69, "API key"),
    ],
)
def test_guard_asks_only_for_a_command_that_can_start(tmp_path, monkeypatch, script, mode, status, cause):
    (tmp_path / "deploy").write_bytes(script)
    (tmp_path / "deploy").chmod(mode)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    for name in ("deploy", tmp_path / "deploy"):
        refused = run("guard", "--tool", "deploy", "--subject", "Deploy", name)
        assert (refused.exit_code, cause in refused.stderr) == (status, True)


def test_guard_refuses_a_folder_and_a_word_that_is_not_utf8(tmp_path):
    guard = ("guard", "--tool", "deploy", "--subject", "Deploy")
    assert run(*guard, tmp_path).exit_code == 126
    assert "Word 3 of the command is not UTF-8" in run(*guard, "echo", "", "caf\udce9").stderr


def test_the_example_agent(db, gate, server, key):
    environment = {**os.environ, "GATELEDGER_URL": server, "GATELEDGER_API_KEY": key}
    command = [sys.executable, ROOT / "examples" / "refund_agent.py", "500"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as agent:
        page, _, thread_id = agent.stdout.readline().strip().rpartition("/")
        review(db, thread_id, "request_changes", "90 is enough")
        assert page == f"Waiting at {server}/reviews"
        assert agent.stdout.read().endswith("Refunded 90 on order A-1042.\n")
