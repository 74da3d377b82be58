"""What the hook and the proxy add to a tool call that policy allows."""

import compileall
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx

import gateledger
from bench.figures import Figure, in_rounds, in_turn, milliseconds
from bench.ledgers import Bench, value
from bench.serving import POLICY, REFUND, new_key, serve_arguments, server

_PROGRAM = str(Path(sys.executable).with_name("gateledger"))
# An MCP server that takes next to no time, so that the difference is the proxy's.
_TOOL = """
import json, sys
for line in sys.stdin:
    print(json.dumps({"jsonrpc": "2.0", "id": json.loads(line)["id"], "result": {"content": []}}), flush=True)
"""


@contextmanager
def _gate(bench: Bench) -> Iterator[dict[str, str]]:
    """The environment of an agent, before a gate that allows a small refund under two names."""
    ledger, policy = bench.empty(), json.loads(POLICY)
    policy["tools"]["shop.issue_refund"] = policy["tools"]["issue_refund"]
    value(ledger.owner, "select gateledger.apply_policy(%s)", json.dumps(policy))
    with server(*serve_arguments(ledger)) as (url, _):
        yield os.environ | {"GATELEDGER_URL": url, "GATELEDGER_API_KEY": new_key(ledger, "{request}")}


def hook(bench: Bench) -> Iterator[Figure]:
    compileall.compile_dir(Path(gateledger.__file__).parent, quiet=1)  # As pip does when it installs.
    call = {"session_id": "bench", "cwd": "/srv/shop", "tool_name": "issue_refund", "tool_input": REFUND["payload"]}
    with _gate(bench) as env:

        def run(*command: str) -> None:
            subprocess.run(command, input=json.dumps(call), text=True, env=env, check=True)

        ours, bare = in_turn(
            range(15 if bench.quick else 150),
            lambda _: run(_PROGRAM, "hook", "claude-code", "--wait", "0"),
            lambda _: run(sys.executable, "-c", "import json, urllib.request"),
        )
    work, against = "The hook, from start to exit, for an allowed call", "Python importing json and urllib.request"
    yield Figure.of_pairs(work, in_rounds(ours, bare), "ms", against, "times the cost", 1.5)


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
    added, decisions = [], []
    with (
        _gate(bench) as env,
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
