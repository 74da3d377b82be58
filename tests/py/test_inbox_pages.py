"""A busy inbox, several approvers, and approvals that stand or are withdrawn, in a browser."""

import httpx
import pytest
from playwright.sync_api import expect

from support.browser import Html, follow, press, session
from support.reviewing import Agent, become, fits_its_screen

pytest_plugins = ["support.browser", "support.reviewing"]


def apply_policy(db, **settings):
    db.rows("select gateledger.apply_policy(%s)", {"tools": {"issue_refund": {"default": "review", **settings}}})


@pytest.mark.slow
def test_the_inbox_is_filtered_grouped_and_worked_through(db, server, agent, screen):
    twins = [agent.ask("Run the tests", {"command": "make test"}, "Bash") for _ in range(3)]
    long = agent.ask("Word " * 380, {"command": "make lint\n" * 500}, "Bash", risk_level="low")
    agent.ask("Refund", {"amount": 5}, risk_level="critical")
    agent.ask("Soon", {"amount": 6}, expires_in=88 * 60, risk_level="low")
    agent.ask("Now", {"amount": 7}, expires_in=600)
    with httpx.Client(base_url=server, headers={"X-API-Key": db.key("other")}, timeout=60) as http:
        Agent(http).ask("Another's", {"command": "make test"}, "Bash")

    screen.goto("/reviews")
    titles = screen.locator("a.title")
    expect(titles).to_contain_text(["Now", "Soon", "Refund", "Run the tests", "Another's", "Word"])
    expect(screen.locator(".identical")).to_have_text(["3 identical"])
    colours = screen.locator(".deadline").evaluate_all("all => all.map(one => getComputedStyle(one).color)")
    heights = screen.locator(".inbox > li").evaluate_all("all => all.map(row => row.offsetHeight)")
    assert (len(set(colours[:3])), max(heights) < 180, fits_its_screen(screen)) == (3, True, True)

    screen.get_by_label("Text").fill("MAKE ")
    screen.get_by_label("Agent", exact=True).fill("agent")
    press(screen, "Filter")
    expect(titles).to_contain_text(["Run the tests", "Word"])
    expect(titles).to_have_count(2)

    follow(titles.first)
    press(screen, "Approve")
    expect(screen.get_by_role("status")).to_have_text("You approved “Run the tests”. Here is the next one.")
    follow(screen.get_by_role("link", name="Answer all 2 identical calls together"))
    assert fits_its_screen(screen)
    press(screen, "Approve ticked")
    expect(screen.get_by_role("status")).to_have_text("You approved 2 threads.")
    expect(titles).to_have_count(1)
    assert [agent.poll(thread)["status"] for thread in (*twins, long)] == [*["approved"] * 3, "pending_review"]


def test_each_of_several_answers_is_bound_to_what_was_on_the_screen(agent, phone):
    kept, revised, unticked = (agent.ask(f"Refund {n}", {"amount": n}) for n in (1, 2, 3))
    agent.ask("Refund 4", {"amount": 4})
    phone.goto("/reviews")
    for n in (1, 2, 3):
        phone.get_by_label(f"Choose Refund {n}").check()
    press(phone, "Review the ticked together")
    expect(phone.locator(".fields dd")).to_have_text(["1", "2", "3"])

    agent.revise(revised, "second", "original", amount=2000)
    late_twin = agent.ask("Refund 1", {"amount": 1})
    phone.get_by_label("Refund 3").uncheck()
    press(phone, "Approve ticked")
    expect(phone.get_by_role("status")).to_have_text("You approved 1 thread.")
    expect(phone.get_by_role("alert")).to_contain_text(f"{revised} The agent has revised")
    statuses = [agent.poll(thread)["status"] for thread in (kept, revised, unticked, late_twin)]
    assert statuses == ["approved", *["pending_review"] * 3]


def test_a_phone_has_room_for_the_tabs_and_for_a_files_name(db, server, agent, phone):
    agent.ask("Edit: /srv/shop/src/checkout/cart_total.py", {}, "Edit")
    become(phone, server, session(db, "an admin with a long name", admin=True))
    phone.goto("/reviews")
    assert phone.locator(".masthead").bounding_box()["height"] < 110
    assert phone.locator("a.title").evaluate("a => a.scrollWidth <= a.clientWidth && a.scrollHeight <= a.clientHeight")


def test_without_script_only_an_empty_inbox_reloads_itself(agent, person):
    def reloads(path):
        return any(attributes.get("http-equiv") == "refresh" for _, attributes in Html(person.get(path).text).elements)

    assert (reloads("/reviews"), reloads("/reviews?closed=true")) == (True, False)
    agent.ask()
    assert not reloads("/reviews")


def test_the_inbox_names_a_filter_that_it_cannot_honour(agent, person):
    agent.ask()
    unknown = person.get("/reviews?tol=Bash")
    assert 'Did you mean "tool"' in Html(unknown.text).text
    for query in ("risk=hgih", "closed=maybe", "tool=a&tool=b", "page=0"):
        refused = person.get(f"/reviews?{query}")
        assert (refused.status_code, "/calibration" in Html(refused.text).links()) == (422, True)
    assert "past the end" in person.get("/reviews?page=999999999").text


@pytest.mark.slow
def test_an_admin_makes_a_group_and_two_of_it_approve(db, server, agent, person, phone):
    apply_policy(db, reviewers="finance", approvals=2)
    thread, ann, bob = agent.ask(), session(db, "ann", admin=True), session(db, "bob")
    phone.goto(f"/reviews/{thread}")
    expect(phone.locator("main")).to_contain_text("Too few people can approve this.")
    expect(phone.locator(".choices button")).to_have_text(["Comment"])
    assert person.submit("/people/groups", action="add", group="finance", person="reviewer").status_code == 403

    become(phone, server, ann)
    phone.goto("/people")
    expect(phone.locator("#groups")).to_contain_text("finance named by policy empty")
    expect(phone.get_by_role("combobox", name="Person")).to_have_value("")
    for name in ("ann", "bob", "reviewer"):
        phone.get_by_role("combobox", name="Group").fill("Finance")
        phone.get_by_role("combobox", name="Person").select_option(name)
        press(phone, "Add to group")
        expect(phone.get_by_role("status")).to_have_text(f"{name} is now in Finance.")
    press(phone, "Remove reviewer from finance")
    expect(phone.get_by_role("alert")).to_contain_text("Their votes on open threads")
    press(phone, "Yes, remove")
    expect(phone.get_by_role("status")).to_have_text("reviewer is no longer in finance.")
    assert fits_its_screen(phone)
    assert Html(person.get("/reviews?mine=true").text).links("title") == []

    phone.goto("/reviews?mine=true")
    follow(phone.locator("a.title"))
    press(phone, "Approve")
    expect(phone.get_by_role("status")).to_contain_text("More people must approve.")
    expect(phone.locator(".needs")).to_contain_text("1 of 2 from finance Who else can approve: bob")
    phone.goto("/reviews?mine=true")
    expect(phone.locator("main")).to_contain_text("No open thread matches")
    assert agent.poll(thread)["status"] == "pending_review"

    become(phone, server, bob)
    phone.goto(f"/reviews/{thread}")
    press(phone, "Approve")
    expect(phone.locator("#outcome")).to_contain_text("approved by ann, bob")
    assert agent.poll(thread)["status"] == "approved"


def test_an_approval_stands_until_it_is_withdrawn(db, agent, phone):
    apply_policy(db, standing_for=7200)
    standing, single = agent.ask("Standing", {"amount": 1}), agent.ask("Single", {"amount": 2})
    phone.goto(f"/reviews/{standing}")
    expect(phone.locator("option")).to_have_text(["No, only this once", "For 15 minutes", "For 1 hour", "For 2 hours"])
    phone.get_by_label("also allow this exact call").select_option("For 1 hour")
    press(phone, "Approve")
    expect(phone.locator("h1")).to_have_text("Single")
    press(phone, "Approve")
    expect(phone.locator("#outcome")).to_contain_text("has not used the approval yet")
    assert agent.request(payload={"amount": 1})["status"] == "allow"

    press(phone, "Withdraw the approval")
    expect(phone.locator("#outcome")).to_contain_text("withdrawn before it was used")
    assert not agent.poll(single).get("approval_token")

    phone.goto("/reviews?closed=true")
    follow(phone.get_by_role("link", name="Unspent"))
    expect(phone.locator("a.title")).to_have_text(["Standing"])
    follow(phone.get_by_role("navigation").get_by_role("link", name="Standing"))
    assert fits_its_screen(phone)
    press(phone, "Withdraw Standing")
    expect(phone.get_by_role("status")).to_have_text("The approval is withdrawn.")
    assert agent.request(payload={"amount": 1})["status"] == "pending_review"
