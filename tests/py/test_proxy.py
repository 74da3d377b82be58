"""`gateledger proxy`, line by line, before a server that records all that reaches it."""

import json
import os
import select
import signal
import socket
import subprocess
import sys

import pytest

from gateledger.proxy import messages
from gateledger.proxy.patience import client_name, patience_of
from support.agents import Wire, closed_port, lines_in, proxied, text_of
from support.approvals import review
from support.database import ROOT, run
from support.servers import eventually

pytest_plugins = ["support.agents"]
SERVER = [sys.executable, "-S", ROOT / "tests/py/support/recording_server.py"]


@pytest.fixture
def record(tmp_path):
    return tmp_path / "record"


@pytest.fixture
def start(site, record):
    def start(*flags, stderr=None):
        return Wire(proxied("t", "--wait", 45, *flags, "--", *SERVER, record), site.env, stderr)

    return start


def calls_in(record):
    return [json.loads(line)["id"] for line in lines_in(record) if b"tools/call" in line]


def ping(client):
    """Its answer shows that the proxy has read all that was sent before."""
    client.send(id="ping", method="ping")
    assert client.receive()["id"] == "ping"


def test_a_call_passes_as_it_was_written_and_its_outcome_is_logged(site, start, record):
    exact = (
        b'{"id":1, "method":"tools/call","params":{"name":"read","arguments":{"n":0.10000000000000000001},"_meta":{}}}'
    )
    with start(stderr=subprocess.PIPE) as client:
        client.write(exact + b"\r")
        assert (text_of(client.receive()), lines_in(record)) == ("done", [exact])
        client.call(2, "wipe", path="/srv")
        refused = client.receive()
        assert (refused["result"]["isError"], "did not run" in text_of(refused)) == (True, True)
        client.call(3, "read_failing")
        assert client.receive()["result"]["isError"]
        client.call(4, "read_noisy_environment")  # Nobody reads the proxy's stderr.
        assert site.key not in json.dumps(client.receive()["result"]["environment"])
        client.call(5, "read", Host_Root="/")
        assert "the hook's to report" in text_of(client.receive())
        assert client.close() == 0
    assert calls_in(record) == [1, 3, 4]
    assert site.requests("tool_name, subject, payload::text")[:2] == [
        ("t.read", "Run t.read", '{"n": 0.10000000000000000001}'),
        ("t.wipe", "t.wipe: /srv", '{"path": "/srv"}'),
    ]
    assert len(set(site.requests("task_id"))) == 1
    assert sorted(site.outcomes()) == ["tool.failed", "tool.succeeded", "tool.succeeded"]


def test_the_printed_settings_need_nothing_from_the_shell_that_printed_them(site, record):
    printed = subprocess.check_output(proxied("t", "--wait", 0, "--print-config", "--", *SERVER, record), env=site.env)
    server = json.loads(printed)["mcpServers"]["t"]
    assert (server["args"][:5], record.exists()) == (["proxy", "--name", "t", "--wait", "0"], False)
    with Wire([server["command"], *server["args"]], server["env"]) as client:
        client.call(1, "read")
        assert text_of(client.receive()) == "done"


def test_by_default_a_client_that_may_have_left_is_told_to_repeat_and_a_late_approval_runs_nothing(site, record):
    printed = subprocess.check_output(proxied("t", "--print-config", "--", *SERVER, record), env=site.env)
    server = json.loads(printed)["mcpServers"]["t"]
    assert "--wait" not in server["args"]
    with Wire([server["command"], *server["args"]], server["env"]) as client:
        client.send(id=0, method="initialize", params={"clientInfo": {"name": "mcp"}})
        client.receive()
        client.call(1, "write")
        assert "did not run" in text_of(client.receive())
        site.answer("approve")
        ping(client)
        assert calls_in(record) == []
        client.call(2, "write")
        assert text_of(client.receive()) == "done"
    assert calls_in(record) == [2]


def test_by_default_a_gate_that_hangs_cannot_hold_a_call_past_five_seconds(site, record):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        site.env["GATELEDGER_URL"] = f"http://127.0.0.1:{silent.getsockname()[1]}"
        with Wire(proxied("t", "--", *SERVER, record), site.env) as client:
            client.call(1, "read")
            assert "within 4.5 seconds" in text_of(client.receive())


@pytest.mark.parametrize(
    ("name", "stated", "expected"),
    [("mcp", None, (3, 4.5)), (["odd"], None, (3, 4.5)), ("claude-code", None, (45, 55)), ("mcp", 20, (20, 30))],
)
def test_a_call_is_held_as_long_as_its_client_is_known_to_wait(name, stated, expected):
    for message in (
        {"method": "initialize", "params": {"clientInfo": {"name": name}}},
        {"method": "tools/call", "params": {"_meta": {messages.CLIENT_KEY: {"name": name}}}},
    ):
        assert patience_of(client_name(message), stated) == expected


def test_a_repeat_rejoins_the_thread_and_hears_each_answer_once(site, start, record):
    with start("--wait", "0") as client:

        def write():
            client.call(1, "write", path="a")
            return text_of(client.receive())

        said = write()
        assert f"{site.url}/reviews/{site.waiting()}" in said
        assert "repeat the same call" in said
        assert write() == said
        site.answer("approve")
        assert (calls_in(record), write(), calls_in(record)) == ([], "done", [1])
        for action in ("reject", "request_changes"):
            assert "repeat the same call" in write()
            site.answer(action, "Use b.")
            assert "Use b." in write()
    assert (calls_in(record), len(site.threads())) == ([1], 3)


def test_a_held_call_blocks_no_other_and_a_no_that_it_hears_is_not_heard_again(site, start, record):
    with start() as client:
        for number, action in enumerate(("reject", "request_changes", "approve")):
            client.call(number, "write")
            client.call("other", "read")
            assert client.receive()["id"] == "other"
            site.answer(action, "Not today.")
            assert ("Not today." in text_of(client.receive())) == (action != "approve")
    assert calls_in(record) == ["other", "other", "other", 2]


@pytest.mark.parametrize("leaving", ["cancel", "disconnect", "signal"])
def test_a_call_that_nobody_waits_for_never_runs_and_its_approval_keeps(site, start, record, leaving):
    with start("--task", "shared") as client:
        client.call(1, "write")
        thread_id = site.waiting()
        if leaving == "cancel":
            client.send(method="notifications/cancelled", params={"requestId": 1})
            ping(client)
        elif leaving == "signal":
            client.process.send_signal(signal.SIGTERM)
            client.process.wait(timeout=60)
        else:
            client.close()
        review(site.db, thread_id, "approve")
        with start("--task", "shared") as again:
            again.call(2, "write")
            assert text_of(again.receive()) == "done"
    assert (calls_in(record), list(site.threads())) == ([2], [thread_id])


def test_a_repeat_takes_the_place_of_a_call_that_its_client_forgot(site, start, record):
    with start() as client:
        client.call(1, "write")
        site.waiting()
        client.call(1, "read")
        assert "has this id" in client.receive()["error"]["message"]
        client.call(2, "write")
        assert "A repeat of it" in text_of(client.receive())
        site.answer("approve")
        assert client.receive()["id"] == 2
    assert calls_in(record) == [2]


def test_input_that_the_server_asks_for_needs_no_second_approval_but_permits_nothing_else(site, start, record):
    with start("--wait", "0") as client:

        def call(number, path="a", **params):
            client.send(id=number, method="tools/call", params={"name": "curious", "arguments": {"p": path}, **params})
            return client.receive()

        call(1)
        site.answer("approve")
        more = {"requestState": call(2)["result"]["requestState"], "inputResponses": {}}
        call(3, "b", **more)
        call(4, requestState="forged", inputResponses={})
        assert text_of(call(5, **more)) == "done"
        call(6, **more)
    assert calls_in(record) == [2, 5]


def test_the_servers_end_is_the_proxys(site, start):
    with start() as client:
        client.call(1, "write")
        site.waiting()
        client.call(2, "read_crash")
        assert "server has ended" in text_of(client.receive())
        assert client.process.wait(timeout=60) == 7
    assert site.outcomes() == ["tool.failed"]


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_server_behind_a_launcher_ends_with_the_proxy(site, tmp_path, ending):
    os.mkfifo(lifeline := tmp_path / "lifeline")
    stubborn = """(trap '' TERM; exec 3> "$0"; echo '{}'; exec sleep 120) & wait"""
    with (
        os.fdopen(os.open(lifeline, os.O_RDONLY | os.O_NONBLOCK), "rb") as held_by_server,
        Wire(proxied("t", "--", "sh", "-c", stubborn, lifeline), site.env) as client,
    ):
        assert client.receive() == {}
        client.process.send_signal(ending)
        assert select.select([held_by_server], [], [], 60)[0]
        assert held_by_server.read() == b""


def test_a_server_that_would_prompt_finds_no_terminal(site):
    prompting = """if (read answer < /dev/tty); then echo '{"asked": true}'; else echo '{"asked": false}'; fi"""
    command = proxied("t", "--", "sh", "-c", prompting)
    keyboard, terminal = os.openpty()
    # A session's leader is controlled by the first terminal that it opens.
    at_terminal = ["setsid", "sh", "-c", 'exec "$@" 3<> "$0"', os.ttyname(terminal), *command]
    with os.fdopen(keyboard), os.fdopen(terminal), Wire(at_terminal, site.env) as client:
        assert client.receive() == {"asked": False}


def test_cancelling_a_call_that_has_started_reaches_the_server(start, record):
    with start() as client:
        client.call(1, "read_slow")
        eventually(lambda: calls_in(record))
        client.send(method="notifications/cancelled", params={"requestId": 1})
        ping(client)
    assert b"notifications/cancelled" in lines_in(record)[1]


CALL = b'"id":1,"method":"tools/call","params":'
UNCERTAIN = {
    b"[{" + CALL + b'{"name":"read"}}]': "a batch",
    b'{"id":1,"method":"tools/call","method":"ping"}': "'method' appears twice",
    b'{"id":1,"method":"ping","Method":"tools/call"}': "could be taken for 'method'",
    b'{"id":1,"method":"ping","method\\u0000":"tools/call"}': "could be taken for 'method'",
    b'{"id":1,"method":"Tools/Call"}': "not a plain name",
    b'{"id":1,"method":"tools/call "}': "not a plain name",
    b'{"id":1,"method":["tools/call"]}': "not a plain name",
    b'{"method":"tools/call","params":{"name":"read"}}': "needs an id",
    b"{" + CALL + b'{"name":"read","NAME":"wipe"}}': "could be taken for 'name'",
    b"{" + CALL + b'{"name":"read","argument\xc5\xbf":{}}}': "could be taken for 'arguments'",
    b"{" + CALL + b'{"name":"read "}}': "plain name",
    b"{" + CALL + b'["read"]}': "plain name",
    b"{" + CALL + b'{"name":"read","arguments":"{}"}}': "must be an object",
    b"{" + CALL + b'{"name":"read","arguments":{"a":1,"\\u0061":2}}}': "'a' appears twice",
    b"{" + CALL + b'{"name":"read","arguments":{"a":NaN}}}': "Expecting value",
    b"{" + CALL + b'{"name":"read","arguments":{"a":"\xff"}}}': "utf-8",
    b'{"id":1,"method":"ping"}{' + CALL + b'{"name":"wipe"}}': "Extra data",
    b"[" * 100_000: "too deeply",
    b'"' + b"x" * messages.LONGEST_LINE + b'"': "64 MiB",
}


def test_what_cannot_be_read_with_certainty_never_reaches_the_server(start, record):
    with start() as client:
        for line, cause in UNCERTAIN.items():
            client.write(line)
            error = client.receive()["error"]
            assert cause in error["message"]
            assert error["code"] == (-32700 if cause in ("Expecting value", "utf-8", "Extra data") else -32600)
        for arguments, cause in (({"text": "x" * 2_000_000}, "too large"), ({"text": "\0"}, "u0000")):
            client.call(1, "read", **arguments)
            assert cause in text_of(client.receive())
        # A server that ends lines at a carriage return would find a call in this.
        client.write(b'{"method":"note","x":\r{' + CALL + b'{"name":"wipe"}}\r}')
        ping(client)
    assert [json.loads(line)["method"] for line in lines_in(record)] == ["note", "ping"]


def test_without_a_gate_no_call_runs_and_the_rest_still_passes(site, start, record):
    with closed_port() as site.env["GATELEDGER_URL"], start("--wait", "0") as client:
        client.call(1, "read")
        assert f"{site.env['GATELEDGER_URL']} did not answer" in text_of(client.receive())
        ping(client)
    assert calls_in(record) == []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--name", "t", "--", "true"], "GATELEDGER_API_KEY"),
        (["--name", "t", "--print-policy", "--", "no-such-server"], "Cannot start 'no-such-server'"),
        (["--name", "t", "--print-policy", "--", "false"], "ended with status 1"),
        (["--name", "t"], "command after --"),
        (["--name", "t*", "--", "true"], "letters, digits"),
        (["--name", "t", "--wait", "nan", "--", "true"], "--wait"),
        (["--name", "t", "--url", "tools.example.test"], "Give a URL"),
        (["--name", "t", "--header", "no colon", "--", "true"], "a colon"),
    ],
)
def test_a_proxy_that_cannot_work_says_why(words, cause):
    refused = run("proxy", *words)
    assert (refused.exit_code != 0, cause in refused.stderr) == (True, True)
