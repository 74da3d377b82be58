"""Serving under a path. test_tls_proxy.py does it in a browser, behind nginx."""

import json
import re

import httpx
import pytest
from playwright.sync_api import expect

from gateledger.app import create_app
from gateledger.client import Gate
from gateledger.server.settings import Settings
from gateledger.web.visit import cookie_name
from support.browser import Html, next_page, press, session
from support.database import gateledger, run
from support.reviewing import Agent, become
from support.servers import McpClient, asgi_server

pytest_plugins = ["support.browser"]


@pytest.fixture
def under_gate(db):
    """The public URL of a server that answers nothing outside /gate, as behind a proxy."""

    def make_app(url):
        app = create_app(Settings(f"{url}/gate", db.agents_url, db.people_url))

        async def only_under_gate(scope, receive, send):
            assert scope["type"] != "http" or scope["path"].startswith("/gate")
            await app(scope, receive, send)

        return only_under_gate

    with asgi_server(make_app) as url:
        yield f"{url}/gate"


def test_every_address_on_every_page_is_under_the_path(db, key, under_gate):
    db.record({"title": ' href="/left alone"'})
    cookies = {cookie_name(under_gate): session(db, admin=True)}
    with httpx.Client(base_url=under_gate, headers={"X-API-Key": key}, cookies=cookies, timeout=60) as http:
        Agent(http).ask()
        assert ' href="/left alone"' in Html(http.get("/gate_decisions/1").text).text
        due, seen = ["/gate", "/gate/reviews/", "/gate/login"], set()
        for address in due:
            if (path := re.split("[?#]", address)[0]) in seen:
                continue
            seen.add(path)
            assert re.match("/gate(/|$)", path)
            answer = http.get(under_gate.removesuffix("/gate") + address)
            assert answer.status_code < 400, address
            elements = Html(answer.text).elements if "html" in answer.headers.get("content-type", "") else []
            for _, given in elements:
                own = [given[name] for name in ("href", "src", "action") if given.get(name, "").startswith("/")]
                assert all(link.startswith("/gate/") for link in own), own
                due += own if given.get("method") != "post" else []
            due += answer.headers.get_list("location")
    assert {"/gate/people", "/gate/static/call.css", "/gate/activity.csv", "/gate/gate_decisions/1"} <= seen


def test_pages_follow_along_under_the_path(db, key, under_gate, chromium):
    with (
        chromium.new_context() as context,
        httpx.Client(base_url=under_gate, headers={"X-API-Key": key}, timeout=60) as http,
    ):
        page, agent = context.new_page(), Agent(http)
        become(page, under_gate, session(db))
        page.goto(f"{under_gate}/")
        agent.ask("First")
        with next_page(page):
            page.get_by_role("link", name="First").click()
        press(page, "Approve")
        agent.ask("Second", {"n": 2})
        expect(page.locator("h1")).to_have_text("Second")


def test_programs_are_given_and_take_the_whole_url(db, key, under_gate):
    assert httpx.get(f"{under_gate}/openapi.json", timeout=60).json()["servers"] == [{"url": under_gate}]
    asked = McpClient(under_gate, key, "").call("request_decision", task_id="task", tool_name="pay", subject="Pay")
    assert asked.structured_content["review_url"].startswith(f"{under_gate}/reviews/")
    assert f"{under_gate}/password/" in db.cli("person", "add", "ann", "--public-url", f"{under_gate}/").stdout

    db.rows("select gateledger.apply_policy(%s)", {"tools": {"*": {"default": "allow"}}})
    assert Gate(under_gate, key).run(lambda: "ran", {}, tool_name="pay") == "ran"
    event = {"hook_event_name": "PreToolUse", "session_id": "s", "cwd": "/srv/shop", "tool_name": "Bash"}
    given = json.dumps(event | {"tool_input": {"command": "ls"}})
    hook = gateledger("hook", "claude-code", input=given, env={"GATELEDGER_URL": under_gate, "GATELEDGER_API_KEY": key})
    assert (hook.returncode, db.value("select count(*) from gateledger.requests where tool_name = 'Bash'")) == (0, 1)


def test_a_path_that_could_be_taken_for_one_of_the_servers_own_is_refused():
    routes = create_app(Settings("http://localhost", "dbname=unused", "dbname=unused")).routes
    paths = [route.path.partition("{")[0].rstrip("/").split("/") for route in routes]
    for prefix in {"/".join(steps[:length]) for steps in paths for length in range(2, len(steps) + 1)}:
        refused = run("person", "add", "ann", "--public-url", f"https://example.com{prefix}", "--database-url", "bad")
        assert "own paths" in refused.stderr, prefix
