"""`gateledger proxy --url`, before a server that loses sessions and streams on cue."""

import json
from contextlib import contextmanager

import pytest
from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from gateledger.proxy import messages, routing
from support.agents import Wire, proxied, text_of
from support.database import run
from support.servers import asgi_server, eventually

pytest_plugins = ["support.agents"]
DONE = {"content": [{"type": "text", "text": "done"}]}


def events(*messages):
    text = "".join(f"id: 1\nretry: 100\ndata: {json.dumps(message) if message else ''}\n\n" for message in messages)
    return Response(text, media_type="text/event-stream")


class Scripted:
    def __init__(self):
        self.sessions, self.session, self.taken = 0, None, []
        self.streams, self.other_streams, self.gets = [], 405, 0
        self.pages, self.breaks_off = {}, False

    async def answer(self, request):
        message = await request.json() if request.method == "POST" else {}
        method = message.get("method")
        if method == "initialize":
            assert "mcp-session-id" not in request.headers
            self.sessions += 1
            self.session = f"s{self.sessions}"
        elif request.headers["mcp-session-id"] != self.session:
            return JSONResponse({"id": message.get("id"), "error": {"code": -32001, "message": "Gone"}}, 404)
        if request.method == "GET":
            self.gets += 1
            return self.streams.pop(0) if self.streams else Response(status_code=self.other_streams)
        self.taken.append((self.session, method, message.get("params")))
        if "id" not in message:
            return Response(status_code=202)
        if self.breaks_off:
            return events(None)
        result = self.pages[message["params"].get("cursor")] if method == "tools/list" else DONE
        return JSONResponse({"id": message["id"], "result": result}, headers={"Mcp-Session-Id": self.session})

    def calls(self):
        return [session for session, method, _ in self.taken if method == "tools/call"]


@pytest.fixture
def far():
    far = Scripted()
    with asgi_server(
        lambda _: Starlette(routes=[Route("/", far.answer, methods=["GET", "POST", "DELETE"])])
    ) as far.url:
        yield far


@contextmanager
def connected(site, far):
    with Wire(proxied("t", "--wait", 45, "--url", far.url), site.env) as client:
        client.send(id=0, method="initialize", params={"clientInfo": {"name": "test"}})
        assert client.receive()["id"] == 0
        client.send(method="notifications/initialized")
        eventually(lambda: far.gets)
        yield client


@pytest.mark.parametrize("no_stream", [404, 405])
def test_a_session_that_the_server_ended_is_set_up_again_once_and_each_call_runs_once(site, far, no_stream):
    far.other_streams = no_stream
    with connected(site, far) as client:
        for method, uri in (("subscribe", "a"), ("subscribe", "b"), ("unsubscribe", "a")):
            client.send(id=1, method=f"resources/{method}", params={"uri": uri})
            client.receive()
        far.session = None
        for number in (2, 3, 4):
            client.call(number, "read")
        answers = [client.receive() for _ in range(3)]
    assert {answer["id"]: text_of(answer) for answer in answers} == {2: "done", 3: "done", 4: "done"}
    assert (far.sessions, far.calls()) == (2, ["s2"] * 3)
    assert [taken[1:] for taken in far.taken if taken[0] == "s2"][:3] == [
        ("initialize", {"clientInfo": {"name": "test"}}),
        ("notifications/initialized", None),
        ("resources/subscribe", {"uri": "b"}),
    ]


def test_the_servers_own_stream_outlasts_an_outage_and_a_session(site, far):
    far.streams = [Response(status_code=503), events({"method": "first"}), Response(status_code=404)]
    far.streams.append(events({"method": "second"}))
    with connected(site, far) as client:
        assert [client.receive()["method"] for _ in range(2)] == ["first", "second"]
    assert far.sessions == 2


def test_a_call_that_the_server_took_is_resumed_and_never_posted_again(site, far):
    with connected(site, far) as client:
        far.breaks_off = True
        far.streams = [Response(status_code=503), events({"id": 1, "result": DONE}), Response(status_code=404)]
        client.call(1, "read")
        assert text_of(client.receive()) == "done"
        client.call(2, "read")
        assert "may have acted" in client.receive()["error"]["message"]
    assert far.calls() == ["s1", "s1"]


@pytest.mark.parametrize("last_cursor", [None, ""])
def test_an_empty_cursor_leads_to_the_next_page(far, last_cursor):
    far.pages = {
        None: {"tools": [{"name": "first"}], "nextCursor": ""},
        "": {"tools": [{"name": "second"}], "nextCursor": last_cursor},
    }
    draft = run("proxy", "--name", "t", "--print-policy", "--url", far.url).stdout
    assert (draft.count('"t.first"'), draft.count('"t.second"')) == (1, 1)


@pytest.mark.parametrize("method", ["tasks/get", "tasks/update", "tasks/cancel"])
def test_a_request_about_a_task_names_it_in_a_header(method):
    message = {"method": method, "params": {"taskId": "task-1", "_meta": {messages.VERSION_KEY: "2026-07-28"}}}
    assert routing.headers_for(message, {})["Mcp-Name"] == "task-1"
