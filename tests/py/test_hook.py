"""`gateledger hook` permits in silence, and denies on every failure. The commands here are text, and never run."""

import json
import os
import signal
import socket
import subprocess
import sys
import tomllib

import pytest

from gateledger.hook import calls
from support.agents import Site, closed_port
from support.approvals import review
from support.database import GATELEDGER, gateledger, run

pytest_plugins = ["support.agents"]
# Written after each host's description of its input.
INPUTS = {
    "claude-code": {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_use_id": "toolu_1"},
    "codex": {"hook_event_name": "PreToolUse", "tool_name": "Bash", "turn_id": "1", "transcript_path": None},
    "gemini": {"hook_event_name": "BeforeTool", "tool_name": "run_shell_command", "timestamp": "2026-01-05T10:00:00Z"},
}


def given(host="claude-code", **fields):
    call = {"session_id": "s-1", "cwd": "/srv/shop", "tool_input": {"command": "make deploy"}}
    return json.dumps(INPUTS[host] | call | fields)


def call_of(host="claude-code", **fields):
    return calls.call_from(host, calls.read(given(host, **fields).encode()))


def hook(env, text, *words):
    done = gateledger("hook", *(words or ["claude-code", "--wait", "0"]), input=text, env=env)
    assert (done.stdout, (done.returncode, bool(done.stderr)) in [(0, False), (2, True)]) == ("", True)
    return done.stderr


def waiting_hook(site, command=(GATELEDGER, "hook", "claude-code")):
    process = subprocess.Popen(command, env=site.env, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    with process.stdin:
        process.stdin.write(given())
    return process, site.waiting()


@pytest.mark.parametrize("host", INPUTS)
def test_the_printed_settings_gate_a_command_and_a_reworded_retry_rejoins(site, host):
    settings = json.loads(gateledger("hook", host, "--wait", "0", "--print-config").stdout)
    ((handler,),) = (group["hooks"] for group in settings["hooks"][INPUTS[host]["hook_event_name"]])
    assert handler["timeout"] == (30_000 if host == "gemini" else 30)

    def as_the_host(description, command=handler["command"]):
        text = given(host, tool_input={"command": "make deploy", "description": description, "host_cwd": "/tmp"})
        done = subprocess.run(command, shell=True, input=text, env=site.env, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    status, said = as_the_host("Deploy it")
    assert (status, f"{site.url}/reviews/{site.answer('approve')}" in said) == (2, True)
    assert as_the_host("Deploy the shop") == (0, "")
    payload = {"command": "make deploy", "host_cwd": "/srv/shop"}
    assert site.requests("task_id, tool_name, summary, payload - 'host_home' - 'host_root'") == [
        ("s-1", INPUTS[host]["tool_name"], "Deploy it", payload)
    ]
    assert as_the_host("Again")[0] == 2
    status, said = as_the_host("With no program", handler["command"].replace(GATELEDGER, "/no/such/gateledger"))
    assert (status, "did not permit" in said) == (2, True)


def test_policy_answers_and_another_tools_description_stays_in_the_call(site):
    assert hook(site.env, given(tool_name="read", tool_input={"description": "kept"})) == ""
    assert "did not run" in hook(site.env, given(tool_name="wipe"))
    assert site.requests("payload -> 'description'")[0] == ("kept",)


def test_a_patch_of_any_length_is_named_by_its_files():
    patch = "*** Begin Patch\n*** Update File: a.py\n" + "+x\n" * 1000 + "*** Delete File: b.py\n*** End Patch"
    call = call_of("codex", tool_name="apply_patch", tool_input={"command": patch})
    assert call.subject == "apply_patch: *** Update File: a.py *** Delete File: b.py"


def test_under_the_starter_a_secret_in_an_approved_command_is_not_stored(db, server):
    site = Site(db, server)
    db.rows("select gateledger.apply_policy(%s)", tomllib.loads(run("policy", "example", "coding-agent").stdout))
    assert hook(site.env, given(tool_input={"command": "git status"})) == ""
    with_secret = given(tool_input={"command": f"./deploy --token {site.key}"})
    assert "repeat the same call" in hook(site.env, with_secret)
    site.answer("approve")
    assert (hook(site.env, with_secret), site.key in str(site.requests("subject, payload"))) == ("", False)


@pytest.mark.parametrize(("action", "status"), [("approve", 0), ("reject", 2), ("request_changes", 2)])
def test_it_waits_for_a_person(site, action, status):
    process, thread_id = waiting_hook(site)
    review(site.db, thread_id, action, "Staging first.")
    assert ("Staging first." in process.stderr.read(), process.wait()) == (status == 2, status)


def test_a_signal_denies(site):
    process, _ = waiting_hook(site)
    process.send_signal(signal.SIGTERM)
    assert ("SIGTERM" in process.stderr.read(), process.wait()) == (True, 2)


def test_a_hook_that_its_host_gave_up_on_leaves_the_approval_to_the_retry(site):
    shell, thread_id = waiting_hook(site, ["sh", "-c", f"{GATELEDGER} hook claude-code || exit 2"])
    shell.kill()
    shell.wait()
    review(site.db, thread_id, "approve")
    assert "stopped waiting" in shell.stderr.read()
    assert hook(site.env, given()) == ""


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Expecting value"),
        ("[]", "not a JSON object"),
        (given(tool_name=None), "no tool_name"),
        (given(cwd=""), "no cwd"),
        (given(session_id=7), "no session_id"),
        (given(tool_input="ls"), "not an object"),
        (given(hook_event_name="PostToolUse"), "belongs under PreToolUse"),
        (given()[:-1] + ', "tool_name": "read"}', "appears twice"),
    ],
)
def test_input_that_cannot_be_read(text, cause):
    with pytest.raises(ValueError, match=cause):
        calls.call_from("claude-code", calls.read(text.encode()))


def test_every_failure_denies_and_names_its_cause(site, tmp_path):
    allowed = given(tool_name="read")
    assert "cannot read its input" in hook(site.env, "{")
    assert "invalid choice" in hook(site.env, allowed, "claude")
    assert "number of seconds" in hook(site.env, allowed, "codex", "--wait", "nan")
    assert "GATELEDGER_API_KEY" in hook(os.environ, allowed)
    assert "HTTP 401" in hook(site.env | {"GATELEDGER_API_KEY": "wrong"}, allowed)
    with closed_port() as url:
        assert "Connection refused" in hook(site.env | {"GATELEDGER_URL": url}, allowed)
        far = {
            "GATELEDGER_URL": "http://gate.example.test",
            "http_proxy": url.replace("http", "socks5"),
            "no_proxy": "",
        }
        assert "HTTP_PROXY is not" in hook(site.env | far, allowed)
    (tmp_path / "simplejson.py").write_text("raise RuntimeError('a broken installation')")
    assert "a broken installation" in hook(site.env | {"PYTHONPATH": str(tmp_path)}, allowed)


def test_it_denies_in_time_when_the_gate_hangs(site):
    hurried = "from gateledger.hook import hosts, main; hosts.GRACE = 0.3; main(['codex', '--wait', '0.1'])"
    with socket.create_server(("127.0.0.1", 0)) as silent:
        env = site.env | {"GATELEDGER_URL": f"http://127.0.0.1:{silent.getsockname()[1]}"}
        done = subprocess.run([sys.executable, "-c", hurried], input=given(), env=env, capture_output=True, text=True)
    assert (done.returncode, "within 0.4 seconds" in done.stderr) == (2, True)


def test_it_loads_nothing_slow(site):
    env = site.env | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = gateledger("hook", "codex", input=given(tool_name="read"), env=env)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, "gateledger.asking.negotiation" in loaded) == (0, True)
    assert loaded & {"click", "psycopg", "httpx", "asyncio", "dataclasses", "logging", "inspect"} == set()
