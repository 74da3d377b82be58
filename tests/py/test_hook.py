"""`gateledger hook` answers each host in its own way, and denies on every failure. No command here is run."""

import json
import os
import signal
import socket
import subprocess
import sys
import tomllib
from unittest.mock import patch

import httpx
import pytest

from gateledger.asking.calls import Decision
from gateledger.asking.negotiation import spend
from gateledger.asking.outcomes import Stopped
from gateledger.hook import answers, calls, command
from gateledger.web.cookies import cookie_name
from support.agents import Site, closed_port
from support.approvals import review, session_token
from support.database import GATELEDGER, gateledger, run
from support.servers import eventually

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


def denial(status, output, error):
    """What a host takes for the reason to deny, or ""."""
    assert (status, bool(error)) in [(0, False), (2, True)]
    said = json.loads(output or "{}")
    return said["reason"] if said.get("decision") == "deny" else error


def hook(env, text, *words):
    done = gateledger("hook", *(words or ["claude-code", "--wait", "0"]), input=text, env=env)
    return denial(done.returncode, done.stdout, done.stderr)


def in_process(site, host, text, **options):
    with patch.dict(os.environ, site.env):
        return command.answer(command.Options(host, 0, **options), lambda _: text.encode())


def is_silence(answer):
    return (answer.status, answer.output, answer.error) == (0, "", "")


def waiting_hook(site, command=(GATELEDGER, "hook", "claude-code")):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    process = subprocess.Popen(command, env=site.env, text=True, **pipes)
    with process.stdin:
        process.stdin.write(given())
    return process, site.waiting()


def is_waited_for(site, thread_id):
    return site.db.value("select waited_until > now() from gateledger.threads where id = %s", thread_id)


def outcomes(site):
    rows = site.db.rows("select outcome from gateledger.requests where requested_by = %s order by id", site.name)
    return [outcome for (outcome,) in rows]


@pytest.mark.parametrize("host", INPUTS)
def test_the_printed_settings_gate_a_command_and_a_reworded_retry_rejoins(site, host):
    hooks = json.loads(gateledger("hook", host, "--wait", "0", "--print-config", env=site.env).stdout)["hooks"]
    before, after, *_ = (group["hooks"][0] for (group,) in hooks.values())
    assert before["timeout"] == (30_000 if host == "gemini" else 30)
    assert f"{site.url}/reviews" in before["name" if host == "gemini" else "statusMessage"]
    # A project's settings can change the environment.
    env = site.env | {"GATELEDGER_URL": "http://127.0.0.1:no", "http_proxy": "none://", "no_proxy": ""}

    def as_the_host(description, command=before["command"], **fields):
        arguments = {"command": "make deploy", "description": description, "timeout": len(description)}
        text = given(host, tool_input=arguments, tool_use_id=description, **fields)
        done = subprocess.run(command, shell=True, input=text, env=env, capture_output=True, text=True)
        return done.returncode, done.stdout, done.stderr

    said = denial(*as_the_host("Deploy it"))
    assert f"{site.url}/reviews/{site.answer('approve', 'Watch the logs.')}" in said
    permitted = as_the_host("Deploy the shop")
    ran = as_the_host("Deploy the shop", after["command"], hook_event_name=list(hooks)[1])
    assert (denial(*permitted), denial(*ran), (permitted[1] + ran[1]).count("Watch the logs.")) == ("", "", 1)
    assert ('"permissionDecision":"allow"' in permitted[1]) == (host == "claude-code")
    assert outcomes(site) == ["ran" if host == "codex" else "succeeded"]
    assert site.requests("task_id, tool_name, summary, payload - 'host_home' - 'host_root'") == [
        ("s-1", INPUTS[host]["tool_name"], "Deploy it", {"command": "make deploy", "host_cwd": "/srv/shop"})
    ]
    assert denial(*as_the_host("Again"))
    missing = before["command"].replace(GATELEDGER, "/no/such/gateledger")
    assert "did not permit" in denial(*as_the_host("With no program", missing))


@pytest.mark.parametrize("host", INPUTS)
def test_managed_settings_hold_the_address_and_no_password(host):
    env = {"GATELEDGER_URL": "https://me:secret@gate.example.test/", "HTTPS_PROXY": "http://me:secret@proxy.test:80"}
    with patch.dict(os.environ, env, clear=True):
        printed = command.run([host, "--print-config", "--managed"])
    hooks = (tomllib if host == "codex" else json).loads(printed.output)["hooks"]
    ((handler,),) = (group["hooks"] for group in hooks[INPUTS[host]["hook_event_name"]])
    assert "--url https://gate.example.test --proxy http://proxy.test:80 " in handler["command"]
    assert (handler.get("name", "")[-1:] == "]") == (host == "gemini")
    assert ("secret" in printed.output, "administrator" in printed.error) == (False, True)


def test_only_a_proxy_that_the_settings_name_is_used(site):
    # The gate itself stands in for the proxy, since it too answers a request for a whole URL.
    far = {"url": "http://gate.example.test", "proxy": site.url}
    assert "The gate at http://gate.example.test answered HTTP" in in_process(site, "codex", given(), **far).error
    site.env |= {"http_proxy": site.url, "no_proxy": ""}
    with patch("socket.create_connection", side_effect=OSError) as connect:
        in_process(site, "codex", given(), url=far["url"])
    assert connect.call_args.args[0] == ("gate.example.test", 80)


@pytest.mark.parametrize(
    ("host", "fields"),
    [
        ("claude-code", {"hook_event_name": "PostToolUseFailure", "error": "the output"}),
        ("gemini", {"hook_event_name": "AfterTool", "tool_response": {"error": {"message": "the output"}}}),
    ],
)
def test_an_outcome_is_tied_to_its_call_and_holds_no_output(site, host, fields):
    by_subagent = {"tool_name": "read", "agent_id": "a7", "agent_type": "Explore"}
    first, second = (
        by_subagent | {"tool_input": {"n": n}, "tool_use_id": host != "gemini" and f"t{n}"} for n in (1, 2)
    )
    for call in (first, second):
        assert is_silence(in_process(site, host, given(host, **call)))
    assert is_silence(in_process(site, host, given(host, **first, **fields)))
    assert (outcomes(site), site.requests("task_label")[0]) == (["failed", None], ("Subagent Explore (a7)",))
    assert site.db.rows("select id from gateledger.events e where e::text like %s", "%the output%") == []


def test_after_a_call_nothing_is_denied(site):
    with closed_port() as url:
        unlogged = in_process(site, "codex", given(hook_event_name="PostToolUse"), url=url, after=True)
    assert (unlogged.status, "did not log" in unlogged.error) == (0, True)
    assert in_process(site, "codex", "{", after=True).status == 0
    assert in_process(site, "codex", given(tool_name="wipe"), after=True).status == 2


def test_a_standing_approval_is_a_persons():
    answer = {"status": "allow", "message": "Fine."}
    assert is_silence(answers.permitted("claude-code", Decision(answer, "", None)))
    said = json.loads(answers.permitted("claude-code", Decision(answer | {"standing": True}, "", None)).output)
    assert said["hookSpecificOutput"]["permissionDecision"] == "allow"
    assert "Fine." in said["hookSpecificOutput"]["additionalContext"]


def test_a_rejection_that_says_stop_ends_the_turn_where_a_host_can():
    with pytest.raises(Stopped) as stop:
        next(spend(None, Decision({"status": "reject", "next_action": "stop"}, "", None), call_of()))
    claude, codex, gemini = (answers.refused(host, stop.value) for host in INPUTS)
    assert [json.loads(answer.output)["continue"] for answer in (claude, gemini)] == [False, False]
    assert ['"deny"' in answer.output for answer in (claude, gemini)] == [True, True]
    assert (codex.status, codex.output, "End your turn" in codex.error) == (2, "", True)


def test_cursors_user_is_told_why(site):
    said = in_process(site, "claude-code", json.dumps({"hook_event_name": "preToolUse", "cursor_version": "2.4"}))
    assert (said.status, "Cursor's settings" in said.error) == (2, True)


def test_a_long_commands_subject_starts_with_it_and_is_redacted(db, server):
    site, text = Site(db, server), "./deploy --to the-hidden-place " + "and more " * 300
    assert call_of(tool_input={"command": text}).subject.startswith("Bash: ./deploy --to the-hidden-place and")
    db.rows("select gateledger.apply_policy(%s)", {"tools": {"Bash": {"redact": ["command"]}}})
    in_process(site, "claude-code", given(tool_input={"command": text}))
    ((subject,),) = site.requests("subject")
    assert ("deploy" in subject, "more" in subject) == (False, False)


def test_a_large_write_can_be_approved_and_its_page_says_what_is_unseen(site):
    def write(ending):
        arguments = {"file_path": "/srv/shop/a.txt", "content": "line\n" * 200_000 + ending}
        return in_process(site, "claude-code", given(tool_name="Write", tool_input=arguments)).status

    assert write("a") == 2
    cookies = {cookie_name(site.url): session_token(site.db)}
    page = httpx.get(f"{site.url}/reviews/{site.waiting()}", cookies=cookies, trust_env=False, timeout=60).text
    assert ("the rest is unseen" in page, "Nobody waits" in page) == (True, True)
    site.answer("approve")
    assert (write("b"), write("a")) == (2, 0)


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
    assert hook(site.env | {"CLAUDE_PROJECT_DIR": "/srv/shop"}, given(tool_input={"command": "git status"})) == ""
    with_secret = given(tool_input={"command": f"./deploy --token {site.key}"})
    assert "repeat the same call" in hook(site.env, with_secret)
    site.answer("approve")
    assert (hook(site.env, with_secret), site.key in str(site.requests("subject, payload"))) == ("", False)


@pytest.mark.parametrize(("action", "status"), [("approve", 0), ("reject", 2), ("request_changes", 2)])
def test_it_waits_for_a_person(site, action, status):
    process, thread_id = waiting_hook(site)
    review(site.db, thread_id, action, "Staging first.")
    said = process.stderr if status else process.stdout
    assert ("Staging first." in said.read(), process.wait()) == (True, status)


def test_a_signal_denies_and_then_nobody_waits(site):
    process, thread_id = waiting_hook(site)
    eventually(lambda: is_waited_for(site, thread_id))
    process.send_signal(signal.SIGTERM)
    assert ("SIGTERM" in process.stderr.read(), process.wait()) == (True, 2)
    assert (is_waited_for(site, thread_id), site.threads()) == (False, {thread_id: "pending_review"})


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
    assert loaded & {"argparse", "urllib.request", "_ssl", "_hashlib", "pathlib", "typing"} == set()
