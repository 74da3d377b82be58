"""A real Chromium, and signed-in people. A test file gets the fixtures with pytest_plugins = ["support.browser"].

PYTEST_DONT_REWRITE, since test files import this module before pytest loads it as a plugin.
"""

import re
import shutil
from html.parser import HTMLParser

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from gateledger.web.visit import cookie_name

PASSWORD = "a made-up password"
_PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]  # The lightest first.
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def session(db, name="reviewer", admin=False):
    """Add a person, and give the token of a live session without the cost of a password."""
    db.value("select gateledger.add_person(%s, %s)", name, admin)
    return db.value("select gateledger_private.open_sign_in(gateledger_private.person_id(%s))", name)


class Person(httpx.Client):
    """A signed-in person without a browser."""

    def __init__(self, url, token):
        super().__init__(base_url=url, cookies={cookie_name(url): token}, timeout=60)
        self.token = token

    def submit(self, path, **fields):
        csrf_token = re.search(r'name="csrf_token" value="(\w+)"', self.get("/gate_decisions").text)[1]
        return self.post(path, data={"csrf_token": csrf_token, **fields})


class Html(HTMLParser):
    """A page's elements with their attributes, and its text."""

    def __init__(self, source):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(str(source))

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    def links(self, of_class=None):
        return [a["href"] for tag, a in self.elements if tag == "a" and of_class in (None, a.get("class"))]


def listed_ids(response):
    return [int(link.rpartition("/")[2]) for link in Html(response.text).links("title")]


def next_page(page):
    """A block that leads to another page. It ends when that page has loaded, so nothing after it meets the old one."""
    return page.expect_event("load")


def follow(link):
    with next_page(link.page):
        link.click()


def press(page, button):
    follow(page.get_by_role("button", name=button, exact=True))


@pytest.fixture
def person(db, server):
    with Person(server, session(db)) as client:
        yield client


# Playwright keeps an event loop running in this thread, so it must not outlive the file that uses it.
@pytest.fixture(scope="module")
def chromium():
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    assert program, "Chromium is not on PATH. make test installs it."
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_QUIET)


@pytest.fixture
def follows_along():
    """Tabs stay as they were drawn, so that a test can act on a stale page, unless its file overrides this."""
    return False


@pytest.fixture
def page(chromium, server, follows_along):
    """A browser tab. It fails the test if a page breaks its content security policy or asks another host."""
    with chromium.new_context(base_url=server) as context:
        if not follows_along:
            context.add_init_script("window.fetch = () => new Promise(() => {})")
        faults = []
        context.on("request", lambda request: request.url.startswith((server, "data:")) or faults.append(request.url))
        context.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        yield context.new_page()
        assert faults == []


@pytest.fixture
def signed_in(page, person, server):
    """A browser tab of the person named reviewer."""
    page.context.add_cookies([{"name": cookie_name(server), "value": person.token, "url": server}])
    return page
