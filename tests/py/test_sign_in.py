"""Passwords, links, sessions and what protects them."""

import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from playwright.sync_api import expect

from gateledger.web import PAGES
from gateledger.web.visit import cookie_name
from support.browser import PASSWORD, Person, next_page, press, session
from support.database import gateledger
from support.servers import ServeProcess, serving

pytest_plugins = ["support.browser"]

PRIVATE = [(method, re.sub(r"\{.+?\}", "1", path)) for method, path, _ in PAGES if not re.match("/(log|pass|$)", path)]


def sign_in(url, name="reviewer", password=PASSWORD, **fields):
    return httpx.post(f"{url}/login", data={"name": name, "password": password, **fields}, timeout=60)


@pytest.fixture
def reviewer(db):
    # As an editor on Windows saves it.
    assert db.cli("person", "add", "reviewer", "--password-stdin", input=f"\ufeff{PASSWORD}\r\n").returncode == 0


@pytest.mark.slow
def test_the_first_start_prints_a_link_that_works_once(tmp_path, chromium):
    with ServeProcess("--data-dir", tmp_path / "data") as served, chromium.new_context() as context:
        link = re.search(r"http\S+/password/\S+", served.output)[0]
        assert [httpx.request(method, link, timeout=60).status_code for method in ("GET", "HEAD")] == [200, 200]
        tab = context.new_page()
        tab.goto(link)
        for again, heading in (("a typo", "Set your password"), (PASSWORD, "Connect an agent")):
            tab.get_by_label("New password").fill(PASSWORD)
            tab.get_by_label("Once more").fill(again)
            with next_page(tab):
                tab.keyboard.press("Enter")
            expect(tab.locator("h1")).to_have_text(heading)
            expect(tab.locator("main")).to_contain_text("differ" if again != PASSWORD else "gateledger hook")
        assert httpx.post(link, data={"password": "another password"}, timeout=60).status_code == 404
        assert re.search("admin +True +active", gateledger("person", "list", "--data-dir", tmp_path / "data").stdout)


def test_a_person_changes_their_own_password(server, reviewer):
    with (
        Person(server, sign_in(server).cookies[cookie_name(server)]) as here,
        Person(server, sign_in(server).cookies[cookie_name(server)]) as elsewhere,
    ):
        assert "Present password" in here.get("/account").text
        refused = here.submit("/account", present="a guess", password="a new password")
        assert (refused.status_code, "present password is wrong" in refused.text) == (422, True)
        changed = here.submit("/account", present=PASSWORD, password="a new password")
        assert elsewhere.get("/gate_decisions").status_code == 303
    with Person(server, changed.cookies[cookie_name(server)]) as still_here:
        assert still_here.get("/gate_decisions").status_code == 200
    assert (sign_in(server).status_code, sign_in(server, password="a new password").status_code) == (401, 303)


def test_a_session_lasts_until_sign_out_or_disabling(db, server, reviewer):
    assert sign_in(server, password="wrong").status_code == sign_in(server, name="nobody").status_code == 401
    with (
        Person(server, sign_in(server, name=" Reviewer").cookies[cookie_name(server)]) as one,
        Person(server, sign_in(server).cookies[cookie_name(server)]) as other,
    ):
        assert one.submit("/logout").headers["location"] == "/login"
        assert (
            httpx.get(f"{server}/gate_decisions", cookies={cookie_name(server): one.token}, timeout=60).status_code
            == 303
        )
        assert other.get("/gate_decisions").status_code == 200
        db.cli("person", "disable", "reviewer")
        assert other.get("/gate_decisions").status_code == 303

    link = db.cli("person", "reset", "reviewer", "--public-url", server).stdout.strip()
    assert httpx.post(link, data={"password": "short"}, timeout=60).status_code == 422
    assert httpx.post(link, data={"password": "cafe\u0301 au lait"}, timeout=60).status_code == 303
    assert sign_in(server, password="caf\u00e9 au lait").status_code == 303


def test_a_refused_password_adds_nobody(db):
    assert "8 to 1024 characters" in db.cli("person", "add", "reviewer", "--password-stdin", input="short").stderr
    assert db.rows("select from gateledger.people") == []


def test_a_burst_of_guesses_gets_ten_tries(db, server):
    def guess(_):
        with db.connect(db.people_url) as connection:
            try:
                return connection.execute("select gateledger_app.sign_in('x', 'x', '127.0.0.1')").fetchone()[0]
            except Exception as error:
                return error.sqlstate

    with ThreadPoolExecutor(16) as pool:
        outcomes = list(pool.map(guess, range(16)))
    assert (outcomes.count(None), outcomes.count("GL010")) == (10, 6)
    refused = sign_in(server, name="x")
    assert (refused.status_code, "Wait 15 minutes" in refused.text) == (429, True)


def test_cookies_and_redirects_behind_a_tls_proxy(db, reviewer):
    with serving(db, public_url="https://gate.example.com") as url:
        asked = httpx.get(f"{url}/gate_decisions?query=a%26b", timeout=60).headers["location"]
        back = sign_in(url, next=httpx.URL(asked).params["next"])
        assert back.headers["location"] == "/gate_decisions?query=a%26b"
        assert re.fullmatch(
            r"__Host-gateledger_session=gls_\w+; HttpOnly; Max-Age=86400; Path=/; SameSite=lax; Secure",
            back.headers["set-cookie"],
        )
        for elsewhere in ("//example.com", "/\\example.com", "https://example.com"):
            assert sign_in(url, next=elsewhere).headers["location"] == "/"


def test_two_servers_on_one_host_keep_their_own_sign_ins(postgres, server, reviewer):
    with postgres() as demo, serving(demo) as demo_url, httpx.Client(timeout=60) as browser:
        demo.cli("person", "add", "reviewer", "--password-stdin", input=PASSWORD)
        for url in (server, demo_url):
            browser.post(f"{url}/login", data={"name": "reviewer", "password": PASSWORD})
        assert [browser.get(f"{url}/gate_decisions").status_code for url in (server, demo_url)] == [200, 200]


def test_no_key_opens_a_page_or_writes_a_note(db, server, http, key):
    db.record({})
    http.cookies.set(cookie_name(server), key)
    for method, path in PRIVATE:
        answer = http.request(method, path) if method == "GET" else http.post(path, data={"verdict": "x"})
        assert answer.headers.get("location", "").startswith("/login") if method == "GET" else answer.status_code == 403
    for function in ("add_note", "add_person", "reset_person"):
        assert http.post(f"/rpc/{function}", json={"decision_id": 1, "verdict": "x"}).status_code == 404
    assert db.rows("select from gateledger.notes") == []


def test_a_post_needs_its_own_token_and_origin(db, server, person):
    path = f"/gate_decisions/{db.record({})}/feedbacks"
    with Person(server, session(db, "other")) as other:
        theirs = re.search(r'name="csrf_token" value="(\w+)"', other.get("/gate_decisions").text)[1]
    for token in ("", theirs, "é"):
        assert person.post(path, data={"verdict": "x", "csrf_token": token}).status_code == 403
    person.headers["Origin"] = "https://example.com"
    assert person.post("/login", data={"name": "reviewer"}).status_code == 403
    assert db.rows("select from gateledger.notes") == []


def test_an_admin_manages_people_in_the_browser(db, server, page, person):
    assert person.get("/people").status_code == 403
    assert person.submit("/people", action="add", name="friend").status_code == 403

    token = session(db, "operator", admin=True)
    page.context.add_cookies([{"name": cookie_name(server), "value": token, "url": server}])
    page.goto("/people")
    page.get_by_label("Name").fill("auditor")
    press(page, "Add person")
    assert 'value="auditor"' in httpx.get(page.get_by_label("Give this link").input_value(), timeout=60).text
    press(page, "Make reviewer admin")
    press(page, "Yes, make admin")
    assert person.get("/people").status_code == 200
    db.cli("person", "demote", "reviewer")
    assert person.get("/people").status_code == 403
    press(page, "Disable reviewer")
    assert person.get("/gate_decisions").status_code == 200
    press(page, "Yes, disable")
    expect(page.get_by_role("button", name="Enable for reviewer")).to_be_visible()
    assert person.get("/gate_decisions").status_code == 303

    with Person(server, token) as admin:
        assert admin.submit("/people", action="reset", name="reviewer").status_code == 422
        assert "/password/gll_" in admin.submit("/people", action="enable", name="reviewer").text
        for action, name, status in (("disable", "Operator", 422), ("add", "auditor", 409), ("other", "auditor", 422)):
            assert admin.submit("/people", action=action, name=name).status_code == status
