"""The page for several calls, in a browser."""

from playwright.sync_api import expect

from support.browser import follow, press, session
from support.reviewing import fits_its_screen

pytest_plugins = ["support.browser", "support.reviewing"]


def ticked(page):
    return page.locator("label:has(:checked)").all_inner_texts()


def test_a_tick_stays_with_its_thread_and_enter_never_answers(agent, phone):
    threads = [agent.ask(f"Refund {n}", {"amount": n}) for n in (1, 2, 3)]
    phone.goto("/reviews")
    follow(phone.get_by_role("link", name="Review the whole page"))
    phone.get_by_label("Refund 2").uncheck()
    follow(phone.get_by_role("link", name=f"open {threads[2]}"))
    phone.go_back()
    expect(phone.get_by_label("Refund 2")).not_to_be_checked()

    posts = []
    phone.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    for field in ("Message to the agents", "Refund 1"):
        phone.get_by_label(field).press("Enter")
    phone.get_by_label("Refund 3").uncheck()
    press(phone, "Approve ticked")
    assert len(posts) == 1

    phone.go_back()
    expect(phone.get_by_role("checkbox")).to_have_count(2)
    assert ticked(phone) == []
    phone.goto(phone.url)  # As in a browser that puts no ticks back.
    assert ticked(phone) == []
    phone.get_by_label("Refund 3").check()
    press(phone, "Approve ticked")
    assert [agent.poll(thread)["status"] for thread in threads] == ["approved", "pending_review", "approved"]


def test_each_thread_has_its_own_votes_account_and_revision(db, agent, person, phone):
    db.rows("select gateledger.apply_policy(%s)", {"tools": {"issue_refund": {"default": "review", "approvals": 2}}})
    session(db, "bob")
    voted = agent.ask("Refund", {"amount": 1}, summary="It arrived <b>broken</b>.")
    revised = agent.ask("Refund", {"amount": 9})
    agent.revise(revised, "second", "original", amount=1)
    agent.ask("Another order", {"amount": 1})
    person.submit(f"/reviews/{voted}", action="approve", revision_id="original")

    phone.goto(f"/reviews/together?thread={voted}")
    first, second, _ = phone.locator(".askers > li").all()
    for words in ("1 of 2", "Approved so far by reviewer", "It arrived <b>broken</b>."):
        expect(first).to_contain_text(words)
    for words in ("0 of 2", "revised"):
        expect(second).to_contain_text(words)
    assert (ticked(phone), fits_its_screen(phone)) == (["Refund", "Another order"], True)
