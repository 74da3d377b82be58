"""What the hook and the proxy add to a tool call that policy allows."""

import compileall
import json
import os
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import httpx

import gateledger
from bench.figures import Figure, in_rounds, in_turn, milliseconds
from bench.ledgers import Bench, Ledger, value
from bench.serving import POLICY, REFUND, new_key, serve_arguments, server

_PROGRAM = str(Path(sys.executable).with_name("gateledger"))
_NAH = str(Path(sys.executable).with_name("nah"))
# Text for a verdict. None is run.
_COMMANDS = ["git status", "git diff --stat", "rg -n total src | head -20", "ls -la src", "git log --oneline -5"]
# An MCP server that takes next to no time, so that the difference is the proxy's.
_TOOL = """
import json, sys
for line in sys.stdin:
    print(json.dumps({"jsonrpc": "2.0", "id": json.loads(line)["id"], "result": {"content": []}}), flush=True)
"""


@contextmanager
def agent_environment(ledger: Ledger, policy: dict[str, Any]) -> Iterator[dict[str, str]]:
    """The environment of an agent, before a gate with this policy."""
    value(ledger.owner, "select gateledger.apply_policy(%s)", json.dumps(policy))
    with server(*serve_arguments(ledger)) as (url, _):
        yield os.environ | {"GATELEDGER_URL": url, "GATELEDGER_API_KEY": new_key(ledger, "{request}")}


def scratch_project(folder: Path) -> Path:
    """A repository, since nah finds the project's root with git."""
    subprocess.run(["git", "init", "--quiet", folder], check=True)
    return folder.resolve()


def beside_nah(env: dict[str, str], project: Path, calls: list[dict[str, Any]]) -> Figure:
    """Both hooks as real processes, on calls that the gate allows."""
    compileall.compile_dir(Path(gateledger.__file__).parent, quiet=1)  # As pip does when it installs.
    with tempfile.TemporaryDirectory() as home:
        env = env | {"HOME": home, "CLAUDE_PROJECT_DIR": str(project)}

        def run(call: dict[str, Any], *command: str) -> None:
            text = json.dumps(call).encode()
            subprocess.run(command, input=text, env=env, cwd=project, stdout=subprocess.DEVNULL, check=True)

        times = in_turn(
            calls,
            lambda call: run(call, _PROGRAM, "hook", "claude-code", "--url", env["GATELEDGER_URL"], "--wait", "0"),
            lambda call: run(call, _NAH, "_claude-hook"),
        )
    work = "The hook, from start to exit, for an allowed command"
    return Figure.of_pairs(work, in_rounds(*times), "ms", "nah 0.11.0", "times the cost", 0.7)


def hook(bench: Bench) -> Iterator[Figure]:
    starter = tomllib.loads((files("gateledger") / "starters" / "coding-agent.toml").read_text())
    with agent_environment(bench.empty(), starter) as env, tempfile.TemporaryDirectory() as folder:
        project = scratch_project(Path(folder))
        call = {"session_id": "bench", "cwd": str(project), "hook_event_name": "PreToolUse", "tool_name": "Bash"}
        commands = _COMMANDS * (3 if bench.quick else 30)
        yield beside_nah(env, project, [call | {"tool_input": {"command": command}} for command in commands])


def _call_tool(process: subprocess.Popen[bytes]) -> None:
    assert process.stdin and process.stdout
    params = {"name": "issue_refund", "arguments": REFUND["payload"]}
    process.stdin.write(
        json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}).encode() + b"\n"
    )
    process.stdin.flush()
    if (result := json.loads(process.stdout.readline())["result"]) != {"content": []}:
        raise RuntimeError(f"The call did not run: {result}")


def proxy(bench: Bench) -> Iterator[Figure]:
    tool, pipe = [sys.executable, "-c", _TOOL], subprocess.PIPE
    added, decisions, policy = [], [], json.loads(POLICY)
    policy["tools"]["shop.issue_refund"] = policy["tools"]["issue_refund"]
    with (
        agent_environment(bench.empty(), policy) as env,
        subprocess.Popen(tool, stdin=pipe, stdout=pipe) as direct,
        subprocess.Popen([_PROGRAM, "proxy", "--name", "shop", "--", *tool], stdin=pipe, stdout=pipe, env=env) as gated,
        httpx.Client(headers={"X-API-Key": env["GATELEDGER_API_KEY"]}, timeout=60, trust_env=False) as http,
    ):
        url = f"{env['GATELEDGER_URL']}/api/agent/tasks/bench/requests"
        for _ in range(25 if bench.quick else 500):
            added.append(milliseconds(lambda: _call_tool(gated)) - milliseconds(lambda: _call_tool(direct)))
            # The proxy logs the outcome after it has answered, which must not slow the baseline.
            time.sleep(0.02)
            decisions.append(milliseconds(lambda: http.post(url, json=REFUND).raise_for_status()))
            time.sleep(0.02)
    work = "What the proxy adds to an allowed call"
    yield Figure.of_pairs(work, in_rounds(added, decisions), "ms", "one decision over HTTP", "times the cost", 2)
