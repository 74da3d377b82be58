"""A form that is sent twice has one effect, and the next page says what that was."""

import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from playwright.sync_api import expect

from gateledger.web.visit import cookie_name
from support.browser import PASSWORD, Person, press, session
from support.reviewing import become, hidden_fields

pytest_plugins = ["support.browser", "support.reviewing"]


def twice(client, page, path=None, **fields):
    """Fill in a page's form, send it twice at once, and give what both sendings got."""
    form = hidden_fields(client.get(page)) | fields
    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(lambda _: client.post(path or page, data=form), range(2))
    assert one.status_code == other.status_code < 400, (one.text, other.text)
    assert one.headers.get("location") == other.headers.get("location")
    return one, other


def test_reviews_and_notes(db, agent, person):
    thread, decision = f"/reviews/{agent.ask()}", f"/gate_decisions/{db.record({})}"
    for _ in range(2):
        twice(person, thread, action="comment", message="The same words, on purpose")
    twice(person, thread, action="approve")
    twice(person, thread, f"{thread}/withdrawal")
    twice(person, decision, f"{decision}/feedbacks", verdict="wrong", note="Once")
    actions = db.value("select array_agg(action order by id) from gateledger_private.reviews")
    assert (actions, db.value("select count(*) from gateledger.notes")) == (
        ["comment"] * 2 + ["approve", "withdraw"],
        1,
    )


def test_a_refused_form_can_be_mended_and_sent_again(agent, person):
    thread = f"/reviews/{agent.ask()}"
    form = hidden_fields(person.get(thread)) | {"action": "comment"}
    assert [person.post(thread, data=form | {"message": text}).status_code for text in ("", "", "Hi")] == [
        422,
        422,
        303,
    ]


@pytest.mark.slow
def test_people_and_passwords(db, server):
    with Person(server, session(db, "operator", admin=True)) as admin:
        (link,) = {re.search(r"/password/\w+", a.text)[0] for a in twice(admin, "/people", action="add", name="ann")}
    with httpx.Client(base_url=server, timeout=60) as ann:
        twice(ann, link, password=PASSWORD, again=PASSWORD)
        assert "Your password is set" in ann.get("/gate_decisions").text

        form = hidden_fields(ann.get("/account")) | {"name": "ann", "present": PASSWORD, "password": "another one"}
        old_session = ann.cookies[cookie_name(server)]
        # The second click can leave before the new session has arrived, or after.
        first, with_new = ann.post("/account", data=form), ann.post("/account", data=form)
        with Person(server, old_session) as slow:
            with_old = slow.post("/account", data=form)
        assert len({answer.cookies[cookie_name(server)] for answer in (first, with_new, with_old)}) == 1
        assert ["password is changed" in ann.get("/gate_decisions").text for _ in range(2)] == [True, False]
    assert db.value("select count(*) from gateledger_private.sign_in_failures") == 0


def test_a_slow_double_click_does_not_answer_the_next_thread(agent, phone):
    first, second = agent.ask("First", {"n": 1}), agent.ask("Second", {"n": 2})
    phone.goto(f"/reviews/{first}")
    press(phone, "Approve")
    expect(phone.locator("h1")).to_have_text("Second")
    takes_clicks = """(button, moment) => {
        button.style.animationName = "none"; getComputedStyle(button).animationName; button.style.animationName = "";
        const [settling] = button.getAnimations();
        settling.currentTime = moment;
        return getComputedStyle(button).pointerEvents !== "none";
    }"""
    approve = phone.get_by_role("button", name="Approve")
    assert [approve.evaluate(takes_clicks, moment) for moment in (500, 1000)] == [False, True]
    assert (agent.poll(first)["status"], agent.poll(second)["status"]) == ("approved", "pending_review")


def test_a_reset_asks_first_and_a_reload_repeats_nothing(db, server, person, phone):
    become(phone, server, session(db, "operator", admin=True))
    phone.goto("/people")
    press(phone, "New link for reviewer")
    expect(phone.get_by_role("alert")).to_contain_text("Reset reviewer?")
    assert person.get("/reviews").status_code == 200
    press(phone, "Yes, reset")
    expect(phone.get_by_label("Give this link")).to_be_visible()

    db.rows("select gateledger.disable_person('reviewer')")
    phone.reload()
    expect(phone.get_by_role("status")).to_contain_text("nothing was done again")
    assert db.value("select status from gateledger.people where name = 'reviewer'") == "disabled"


def test_an_old_tab_signs_out_and_nobody_else_puts_words_on_a_page(db, server, person):
    person.cookies.set(cookie_name(server, "news"), "0.%7B%22said%22%3A%22Made%20up%22%7D")
    assert "Made up" not in person.get("/reviews").text
    assert person.post("/logout", data={"csrf_token": "of an earlier sign-in"}).headers["location"] == "/login"
    assert db.rows("select from gateledger_private.sign_ins") == []
