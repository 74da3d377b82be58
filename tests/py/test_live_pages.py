"""The first page, and the pages that follow along, in a real browser."""

import os
import re
import subprocess

import pytest
from playwright.sync_api import expect

from support.browser import Person, follow, next_page, press, session
from support.reviewing import hidden_fields

pytest_plugins = ["support.browser", "support.reviewing"]

MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>'


@pytest.fixture
def follows_along():
    return True


def answer_elsewhere(db, server, thread, action):
    with Person(server, session(db, f"other {thread}")) as other:
        fields = hidden_fields(other.get(f"/reviews/{thread}"))
        assert other.post(f"/reviews/{thread}", data=fields | {"action": action}).status_code == 303


def test_the_first_pages_commands_connect_an_agent_and_it_shows_the_call(db, key, server, signed_in, tmp_path):
    page = signed_in
    page.goto("/")
    expect(page.get_by_text("No call has arrived yet")).to_be_visible()
    expect(page.locator("#proxy")).to_contain_text("gateledger proxy --name")
    steps = [
        page.locator(f"#{name}").inner_text() for name in ("make-key", "apply-starter", "address", "hook", "trial")
    ]
    assert server in steps[2]
    steps[0] += " > ~/key"
    steps[2] = steps[2].replace("=...", "=$(cat ~/key)")

    environment = {"HOME": str(tmp_path), "PATH": os.defpath, "GATELEDGER_DATABASE_URL": db.owner_url}
    with subprocess.Popen(["sh", "-ec", "\n".join(steps)], env=environment, cwd=tmp_path) as pasted:
        expect(page.locator("#arrival")).to_contain_text("The first call has arrived, from reviewer-agent")
        expect(page).to_have_title(re.compile(r"^\(1\) "))
        follow(page.get_by_role("link", name="make deploy"))
        press(page, "Approve")
        assert pasted.wait(60) == 0

    assert db.rows("select owner, policy_version from gateledger.requests") == [("reviewer", 1)]
    page.goto("/")
    assert page.url == f"{server}/reviews"


def test_the_inbox_follows_along_and_keeps_ticks_typing_and_what_is_pointed_at(db, server, agent, signed_in):
    page = signed_in
    page.goto("/reviews")
    first, second, third = (agent.ask(f"Refund {n}", {"n": n}, risk_level="low") for n in range(3))
    expect(page).to_have_title(re.compile(r"^\(3\) Reviews"))
    page.get_by_label("Choose Refund 2").check()
    page.get_by_label("Text").fill("half typ")
    pointed_at = page.get_by_role("link", name="Refund 1")
    pointed_at.hover()
    place = pointed_at.bounding_box()

    agent.ask(MARKUP, {"note": MARKUP}, risk_level="critical")
    expect(page.locator(".inbox .title").first).to_have_text(MARKUP)
    assert page.locator("main img, main b").count() == 0
    assert pointed_at.bounding_box() == pytest.approx(place, abs=1)

    for thread in (first, second, third):
        answer_elsewhere(db, server, thread, "reject")
    expect(page.locator(".inbox > .gone")).to_have_count(2)
    expect(page.locator(".inbox > li")).to_have_count(3)
    expect(page.locator(".masthead .count")).to_have_text("1 waiting")
    assert pointed_at.bounding_box() == pytest.approx(place, abs=1)
    assert [box.get_attribute("value") for box in page.locator(".inbox :checked").all()] == [third]
    expect(page.get_by_label("Text")).to_have_value("half typ")
    expect(page.get_by_label("Text")).to_be_focused()


def test_a_thread_shows_a_revision_and_an_answer_and_keeps_the_message(db, server, agent, signed_in):
    page, thread = signed_in, agent.ask("Refund", {"amount": 1})
    page.goto(f"/reviews/{thread}")
    page.get_by_label("Message to the agent").fill("Half a thought")
    approve = page.get_by_role("button", name="Approve")

    agent.revise(thread, "second", "original", amount=9000)
    expect(page.locator("#changes")).to_contain_text("9000")
    expect(approve).to_be_disabled()
    expect(page.get_by_label("Message to the agent")).to_be_focused()
    page.get_by_role("button", name="I have read the new call").click()
    expect(approve).to_be_enabled()
    expect(page.get_by_label("Message to the agent")).to_have_value("Half a thought")

    answer_elsewhere(db, server, thread, "approve")
    expect(page.get_by_label("Your message, not saved")).to_have_value("Half a thought")
    agent.spend(thread)
    expect(page.locator("#outcome")).to_contain_text("The agent used the approval")
    expect(page.get_by_label("Your message, not saved")).to_have_value("Half a thought")


def test_after_an_answer_that_agents_next_question_comes_and_takes_no_click_at_first(db, agent, signed_in):
    page = signed_in
    page.goto(f"/reviews/{agent.ask('First')}")
    press(page, "Approve")
    db.rows("select gateledger.request_decision('other', 'pay', 'Of another caller', '{}')")
    expect(page.get_by_role("link", name="1 waiting in the inbox")).to_be_visible()
    expect(page.get_by_text("You approved “First”")).to_be_visible()

    with next_page(page):
        agent.ask("Second", {"n": 2})
    expect(page.locator("h1")).to_have_text("Second")
    approve = page.get_by_role("button", name="Approve")
    assert approve.evaluate("button => getComputedStyle(button).animationDuration") == "0.7s"


def test_a_tab_asks_little_and_less_while_hidden_and_says_when_it_is_cut_off(db, agent, signed_in):
    page, asked = signed_in, []
    page.clock.install()
    page.goto("/reviews")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    agent.ask("While hidden")
    while not page.title().startswith("(1)"):
        page.clock.run_for(500)
    before = len(asked)
    page.clock.run_for(10_000)
    assert (len(asked), set(asked)) == (before, {"pulse"})

    page.clock.resume()
    page.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_role("link", name="While hidden")).to_be_visible()
    db.rows("select gateledger.disable_person('reviewer')")
    expect(page.get_by_text("This page is out of date")).to_be_visible()
