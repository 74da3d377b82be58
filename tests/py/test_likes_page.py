"""Allowing a call's like, in a browser."""

import pytest
from playwright.sync_api import expect

from support.browser import follow, press
from support.reviewing import fits_its_screen

pytest_plugins = ["support.browser", "support.reviewing"]


def call(command):
    return {"command": command, "host_cwd": "/app", "host_root": "/app"}


def test_one_click_allows_what_the_page_showed_until_it_is_withdrawn(db, agent, phone):
    db.rows("select gateledger.apply_policy(%s)", {"tools": {"*": {"standing_for": 7200, "standing_scope": "project"}}})
    first = agent.ask("First", call("go test ./a && tracker show '<b>' --long"), "Bash")
    second = agent.ask("Second", call("go test ./b"), "Bash")

    phone.goto(f"/reviews/{first}")
    expect(phone.locator(".likes li")).to_contain_text(["go test, with any options", "tracker show '<b>', on paths"])
    button = phone.get_by_role("button", name="Allow in this project")
    expect(button).to_contain_text("The agent can run any code that it writes, until 2")
    assert fits_its_screen(phone)
    phone.get_by_role("combobox", name="Allow its like").select_option("For 1 hour")
    follow(button)
    expect(phone.locator("h1")).to_have_text("Second")
    follow(button)
    hours = "select round(extract(epoch from standing_until - created_at) / 3600) from gateledger.reviews order by id"
    assert db.rows(hours) == [(1,), (2,)]
    assert agent.request(tool_name="Bash", payload=call("go test -race ./..."))["standing"] is True

    phone.goto("/reviews/approvals")
    rows = phone.locator(".rows > li")
    expect(rows).to_contain_text(["used 1 time", "used 0 times"])
    expect(rows.first).to_contain_text("In the project /app. The agent can run any code that it writes.")
    assert fits_its_screen(phone)
    press(phone, "Withdraw Second")
    expect(phone.locator("#outcome .alert")).to_contain_text(f"still allows this call, or a step of it: {first}")

    phone.goto(f"/reviews/{first}")
    press(phone, "Withdraw the approval")
    assert agent.request(tool_name="Bash", payload=call("go test ./c"))["status"] == "pending_review"
    phone.goto(f"/reviews/{second}")
    expect(phone.locator("#outcome .alert")).to_have_count(0)


@pytest.mark.parametrize("follows_along", [False, True])
def test_a_like_that_grew_under_an_open_page_is_refused_once(db, agent, signed_in, follows_along):
    tool = {"standing_for": 7200, "standing_scope": "project"}
    rule = {"action": "allow", "type": "command", "key": "command", "values": ["make check"]}
    db.rows("select gateledger.apply_policy(%s)", {"tools": {"Bash": tool | {"rules": [rule]}}})
    signed_in.goto(f"/reviews/{agent.ask('Both', call('go test && make check'), 'Bash')}")
    expect(signed_in.locator("form .likes li")).to_have_count(1)

    db.rows("select gateledger.apply_policy(%s)", {"tools": {"Bash": tool}})
    expect(signed_in.locator("form .likes li")).to_have_count(2 if follows_along else 1)
    button = signed_in.get_by_role("button", name="Allow in this project")
    follow(button)
    expect(signed_in.locator("main")).to_contain_text("may cover more than you saw")
    assert db.rows("select id from gateledger.reviews") == []

    expect(signed_in.locator("form .likes li")).to_have_count(2)
    follow(button)
    assert db.rows("select jsonb_array_length(standing_likes) from gateledger.reviews") == [(2,)]
