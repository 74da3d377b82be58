"""An agent that asks, and reviewers who answer. A test file gets the fixtures through pytest_plugins.

PYTEST_DONT_REWRITE, since test files import this module before pytest loads it as a plugin.
"""

import json
from itertools import count

import httpx
import pytest

from gateledger.web.visit import cookie_name
from support.browser import Html

PHONE = {"width": 360, "height": 740}
DESK = {"width": 1280, "height": 800}


class Agent:
    def __init__(self, http):
        self.http, self._tasks, self._numbers = http, {}, count()

    def request(self, subject="Refund", payload="{}", tool_name="issue_refund", task=None, **details):
        """The payload is a dict, or JSON text to send as it is."""
        task = task or f"task-{next(self._numbers)}"
        body = httpx.Request("POST", "/", json={"tool_name": tool_name, "subject": subject, **details}).content
        content = body[:-1] + f', "payload": {payload if isinstance(payload, str) else json.dumps(payload)}}}'.encode()
        answer = self.http.post(f"/api/agent/tasks/{task}/requests", content=content)
        assert answer.status_code == 200, answer.text
        self._tasks[answer.json().get("thread_id")] = task
        return answer.json()

    def ask(self, *arguments, **details):
        return self.request(*arguments, **details)["thread_id"]

    def revise(self, thread, revision_id, base, tool_name="issue_refund", **payload):
        revision = {"revision_id": revision_id, "base_revision_id": base, "request_payload": payload}
        revision |= {"tool_name": tool_name, "subject": "Refund"}
        self.log(thread, f"revision.{self._tasks[thread]}.{thread}", revision=revision)

    def log(self, thread, event_type, **payload):
        event = {"event_type": event_type, "payload": payload}
        answer = self.http.post(f"/api/agent/tasks/{self._tasks[thread]}/events", json=event)
        assert answer.status_code == 200, answer.text

    def poll(self, thread):
        return self.http.get("/api/agent/decisions", params={"thread_id": thread}).json()

    def spend(self, thread):
        token = {"task_id": self._tasks[thread], "signature": self.poll(thread)["approval_token"]}
        assert self.http.post("/api/agent/approvals/validate", json=token).json()["valid"]


def hidden_fields(response):
    """What a browser would send of a page's hidden inputs. Of two with one name, the later."""
    inputs = [attributes for tag, attributes in Html(response.text).elements if tag == "input"]
    return {one["name"]: one["value"] for one in inputs if one.get("type") == "hidden"}


def become(page, server, token):
    page.context.add_cookies([{"name": cookie_name(server), "value": token, "url": server}])


def fits_its_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


@pytest.fixture
def agent(http):
    return Agent(http)


@pytest.fixture(params=[DESK, PHONE], ids=["desk", "phone"])
def screen(request, signed_in):
    """The reviewer's tab, at each width."""
    signed_in.set_viewport_size(request.param)
    return signed_in


@pytest.fixture
def phone(signed_in):
    signed_in.set_viewport_size(PHONE)
    return signed_in
