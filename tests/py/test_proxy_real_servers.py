"""The official clients and the reference servers, with `gateledger proxy` between them."""

import json
import socket
import subprocess
import sys
import tomllib
from contextlib import contextmanager
from typing import Annotated

import anyio
import pytest
from mcp import Client, StdioServerParameters, stdio_client
from mcp.server.mcpserver import MCPServer
from pydantic import Field

from support.agents import NODE, Site, Wire, closed_port, node_server, proxied
from support.browser import press
from support.database import ROOT, gateledger
from support.servers import asgi_server, eventually

pytest_plugins = ["support.agents", "support.browser"]
pytestmark = pytest.mark.slow
CLIENTS = {
    "python": [sys.executable, "-P", ROOT / "tests/py/support/python_mcp_client.py"],
    "typescript": ["node", NODE / "client.js"],
}


def git(folder, *words):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    return subprocess.check_output(["git", "-C", folder, *identity, *words], text=True)


def files(folder):
    """A server, a read, a write that adds a name, and the names that were added."""
    (log := folder / "log.txt").write_text("start")

    def write(name):
        return "edit_file", {"path": str(log), "edits": [{"oldText": "start", "newText": f"start {name}"}]}

    read = ("read_text_file", {"path": str(log)})
    return [*node_server("filesystem"), folder], read, write, lambda: log.read_text().split()[1:]


def repository(folder):
    git(folder, "init", "--quiet")
    git(folder, "commit", "--quiet", "--allow-empty", "--message", "start")

    def write(name):
        return "git_create_branch", {"repo_path": str(folder), "branch_name": f"new/{name}"}

    def written():
        return git(folder, "branch", "--list", "new/*", "--format=%(refname:lstrip=3)").split()

    server = [sys.executable, "-m", "mcp_server_git", "--repository", folder]
    return server, ("git_log", {"repo_path": str(folder)}), write, written


@pytest.mark.parametrize(("language", "prepare"), [("python", files), ("typescript", repository)])
def test_a_read_passes_a_write_waits_for_the_browser_and_a_rejected_one_never_arrives(
    db, server, signed_in, tmp_path, language, prepare
):
    site = Site(db, server)
    command, read, write, written = prepare(tmp_path)
    draft = gateledger("proxy", "--name", "real", "--print-policy", "--", *command).stdout
    db.rows("select gateledger.apply_policy(%s)", tomllib.loads(draft))

    def call(tool, arguments, button=None):
        client.write(json.dumps({"name": tool, "arguments": arguments}).encode())
        if button:
            signed_in.goto(f"/reviews/{site.waiting()}")
            assert written() == done
            signed_in.locator("textarea").first.fill("Said in the browser.")
            press(signed_in, button)
        result = client.receive()
        return bool(result.get("isError")), result["content"][0]["text"]

    done = []
    with Wire([*CLIENTS[language], *proxied("real", "--wait", 45, "--", *command)], site.env) as client:
        failed, text = call(*read)
        assert (failed, "start" in text) == (False, True)
        assert call(*write("approved"), "Approve")[0] is False
        done = ["approved"]
        failed, text = call(*write("rejected"), "Reject")
        assert (failed, "Said in the browser." in text, written()) == (True, True, done)
        assert client.close() == 0
    assert site.outcomes() == ["tool.succeeded"] * 2


HELLO = {
    "protocolVersion": "2025-11-25",
    "capabilities": {"sampling": {}, "elicitation": {"form": {}}},
    "clientInfo": {"name": "test", "version": "1"},
}
REPLIES = {
    "sampling/createMessage": {"role": "assistant", "content": {"type": "text", "text": "Hi"}, "model": "scripted"},
    "elicitation/create": {"action": "decline"},
}
SESSION = [
    ("tools/list", {}),
    ("prompts/list", {}),
    ("prompts/get", {"name": "args-prompt", "arguments": {"city": "Zürich"}}),
    ("resources/list", {}),
    ("resources/templates/list", {}),
    ("resources/read", {"uri": "demo://resource/static/document/features.md"}),
    (
        "completion/complete",
        {"ref": {"type": "ref/prompt", "name": "completable-prompt"}, "argument": {"name": "department", "value": "E"}},
    ),
    ("logging/setLevel", {"level": "debug"}),
    ("no/such/method", {}),
    ("tools/call", {"name": "echo", "arguments": {"message": "a\u2028b\n😀"}}),
    ("tools/call", {"name": "get-sum", "arguments": {"a": 0.1, "b": "not a number"}}),
    ("tools/call", {"name": "get-tiny-image"}),
    ("tools/call", {"name": "get-structured-content", "arguments": {"location": "Chicago"}}),
    ("tools/call", {"name": "trigger-sampling-request", "arguments": {"prompt": "Say hi"}}),
    ("tools/call", {"name": "trigger-elicitation-request", "arguments": {}}),
    (
        "tools/call",
        {
            "name": "trigger-long-running-operation",
            "arguments": {"duration": 0.1, "steps": 2},
            "_meta": {"progressToken": "p"},
        },
    ),
]


def transcript(command, env):
    """Every line that a client gets in that session."""
    lines = []
    with Wire(command, env) as client:
        for number, (method, params) in enumerate([("initialize", HELLO), *SESSION]):
            client.send(id=f"c{number}", method=method, params=params)
            while True:
                lines.append(client.line())
                if (message := json.loads(lines[-1])).get("method") in REPLIES:
                    client.send(id=message["id"], result=REPLIES[message["method"]])
                if message.get("id") == f"c{number}":
                    break
            if method == "initialize":
                client.send(method="notifications/initialized")
                client.send(id="settled", method="ping")
                while json.loads(client.line()).get("id") != "settled":
                    pass
    return lines


@contextmanager
def everything_over_http(env):
    with closed_port() as url:
        port = int(url.rpartition(":")[2])
    command = ["node", "--import", NODE / "loopback.js", node_server("everything")[1], "streamableHttp"]
    with subprocess.Popen(command, env=env | {"PORT": str(port)}, stdout=subprocess.DEVNULL) as process:

        def listening():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            eventually(listening)
            yield f"{url}/mcp"
        finally:
            process.terminate()


def test_with_everything_allowed_a_session_is_the_same_as_without_the_proxy(site):
    tools = {f"all.{params['name']}": {"default": "allow"} for method, params in SESSION if method == "tools/call"}
    site.db.rows("select gateledger.apply_policy(%s)", {"tools": tools})
    command = node_server("everything")
    direct = transcript(command, site.env)
    assert {json.loads(line).get("method") for line in direct} >= {*REPLIES, "notifications/progress"}
    assert transcript(proxied("all", "--", *command), site.env) == direct

    def answers(lines):
        # Over HTTP these come on a connection of their own, at no fixed place.
        return [json.loads(line) for line in lines if b"list_changed" not in line]

    with everything_over_http(site.env) as url:
        assert answers(transcript(proxied("all", "--url", url), site.env)) == answers(direct)


@pytest.mark.parametrize("revision", ["legacy", "2026-07-28"])
def test_a_server_at_a_url_gets_its_headers_and_never_our_key(site, revision):
    tools, ran, headers = MCPServer("tools"), [], []

    @tools.tool()
    def deploy(region: Annotated[str, Field(json_schema_extra={"x-mcp-header": "Region"})]) -> str:
        ran.append(region)
        return "deployed"

    def recording(_):
        app = tools.streamable_http_app()

        async def record(scope, receive, send):
            headers.append(dict(scope.get("headers", [])))
            await app(scope, receive, send)

        return record

    async def session(url):
        program, *words = proxied("far", "--wait", "0", "--url", f"{url}/mcp", "--header", "X-Team: shop")
        proxy = stdio_client(StdioServerParameters(command=program, args=words, env=site.env))
        async with Client(proxy, mode=revision) as client:
            await client.list_tools()
            held = await client.call_tool("deploy", {"region": "Zürich"})
            assert (held.is_error, ran) == (True, [])
            site.answer("approve")
            return await client.call_tool("deploy", {"region": "Zürich"})

    with asgi_server(recording) as url, anyio.from_thread.start_blocking_portal() as portal:
        assert portal.call(session, url).content[0].text == "deployed"
        assert "HTTP 404" in gateledger("proxy", "--name", "far", "--print-policy", "--url", f"{url}/elsewhere").stderr
    assert ran == ["Zürich"]
    assert (headers[1][b"x-team"], site.key in str(headers)) == (b"shop", False)
