"""A gate that a module's tests share, and ways to play its reviewer, its network and an MCP client.

PYTEST_DONT_REWRITE, since test files import this module before pytest loads it as a plugin.
"""

import json
import os
import queue
import secrets
import socket
import subprocess
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

from support.approvals import review
from support.database import GATELEDGER, ROOT
from support.servers import eventually, serving

NODE = ROOT / "tests" / "node" / "proxy"
REFUNDS = {
    "default": "allow",
    "rules": [
        {"type": "upper_limit", "key": "amount", "value": 100, "action": "review"},
        {"type": "upper_limit", "key": "amount", "value": 5000, "action": "reject"},
    ],
}
READS = ["read", "t.read", "t.read_failing", "t.read_noisy_environment", "t.read_crash", "t.read_slow"]
TOOLS = {
    **dict.fromkeys(("issue_refund", "t.issue_refund"), REFUNDS),
    **{name: {"default": "allow"} for name in READS},
    **{name: {"default": "reject"} for name in ("wipe", "t.wipe")},
}


class Site:
    """A real gate, as one test sees it. The test has a key of its own, and so sees only its own requests."""

    def __init__(self, db, url):
        self.db, self.url, self.name = db, url, f"agent-{secrets.token_hex(4)}"
        self.key = db.key(self.name, "request")
        self.env = {**os.environ, "GATELEDGER_URL": url, "GATELEDGER_API_KEY": self.key}

    def requests(self, columns):
        query = f"select {columns} from gateledger_private.approval_requests where requested_by = %s order by id"
        return self.db.rows(query, self.name)

    def threads(self):
        """The state of each, oldest first."""
        state = "(select t.state from gateledger_private.review_threads t where t.id = thread_id)"
        return {thread: state for thread, state in self.requests(f"thread_id, {state}") if thread}

    def waiting(self):
        """The newest thread that waits for a person, once there is one."""
        return eventually(lambda: [name for name, state in self.threads().items() if state == "pending_review"])[-1]

    def answer(self, action, message=None):
        review(self.db, thread_id := self.waiting(), action, message)
        return thread_id

    def outcomes(self):
        rows = self.db.rows(
            "select event_type from gateledger_private.task_events where source = 'agent' and principal in"
            " (select principal from gateledger_private.approval_requests where requested_by = %s) order by id",
            self.name,
        )
        return [event_type for (event_type,) in rows]


@pytest.fixture(scope="module")
def shared_gate(postgres):
    with postgres() as db, serving(db) as url:
        db.rows("select gateledger.apply_policy(%s)", {"tools": TOOLS})
        yield db, url


@pytest.fixture
def site(shared_gate):
    return Site(*shared_gate)


@contextmanager
def closed_port():
    """A loopback URL that refuses connections."""
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{unused.getsockname()[1]}"


def node_server(name):
    program = NODE / "node_modules" / "@modelcontextprotocol" / f"server-{name}" / "dist" / "index.js"
    assert program.exists(), "The JavaScript packages are missing. make test installs them."
    return ["node", str(program)]


def proxied(name, *words):
    return [GATELEDGER, "proxy", "--name", name, *map(str, words)]


class Wire:
    """An MCP client that sends and sees exact lines."""

    def __init__(self, command, env, stderr=None):
        self.process = subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=stderr)
        self._lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line)
        self._lines.put(b"")

    def write(self, line):
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()

    def send(self, **fields):
        self.write(json.dumps({"jsonrpc": "2.0", **fields}).encode())

    def call(self, number, tool, /, **arguments):
        self.send(id=number, method="tools/call", params={"name": tool, "arguments": arguments})

    def line(self):
        return self._lines.get(timeout=60)

    def receive(self):
        return json.loads(self.line())

    def close(self):
        self.process.stdin.close()
        return self.process.wait(timeout=60)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(timeout=60)


def text_of(response):
    return response["result"]["content"][0]["text"]


def lines_in(file):
    return Path(file).read_bytes().splitlines() if Path(file).exists() else []
