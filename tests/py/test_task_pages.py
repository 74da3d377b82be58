"""A task's story, a call opened whole, and why a person is asked."""

import json

import pytest
from playwright.sync_api import expect

from support.browser import Html, follow, press, session
from support.database import run
from support.reviewing import become, fits_its_screen

pytest_plugins = ["support.browser", "support.reviewing"]

SITE = {"host_cwd": "/srv/shop", "host_root": "/srv/shop"}


@pytest.fixture
def follows_along():
    return True


@pytest.fixture
def shell(db, agent, tmp_path):
    """Asks about a command, under the starter policy."""
    (policy := tmp_path / "policy.toml").write_text(run("policy", "example", "coding-agent").stdout)
    assert db.cli("policy", "apply", policy).returncode == 0
    return lambda command, **more: agent.request(f"Bash: {command}", SITE | {"command": command}, "Bash", "fix", **more)


def test_a_story_tells_a_task_from_start_to_end_and_follows_along(agent, http, shell, screen):
    page = screen
    for n in range(4):
        shell(f"cat notes-{n}.md", task_label="Subagent Explore (a1)" if n == 1 else None)
    shell("ls missing", idempotency_key="fails")
    report = {"task_id": "fix", "outcome": "failed", "marks": ["fails"]}
    assert http.post("/rpc/report_outcome", json=report).status_code == 200
    thread = shell("git push")["thread_id"]
    page.goto(f"/reviews/{thread}")
    page.get_by_label("Message to the agent").fill("Not on a Friday")
    press(page, "Reject")
    agent.log(thread, "note", text="<b>giving up</b>")

    follow(page.get_by_role("link", name="fix", exact=True))
    expect(page.locator(".story > li")).to_contain_text(
        ["4 routine calls: Bash ×4 1 by subagents", "ran and failed", "Not on a Friday", "The agent logged note"]
    )
    assert (page.locator(".story > li").count(), page.locator("main b").count()) == (4, 0)
    expect(page.locator(".story > li").nth(2)).to_contain_text("rejected by reviewer")

    page.locator(".fold summary").click()
    shell("make <b>deploy</b>")
    expect(page.locator(".story > .asks")).to_contain_text("make <b>deploy</b>")
    expect(page.get_by_text("Subagent Explore (a1)")).to_be_visible()
    assert fits_its_screen(page)

    follow(page.get_by_role("link", name="cat notes-2.md"))
    expect(page.locator("#call")).to_contain_text("/srv/shop")
    assert page.request.get("/activity/3.json").json()["payload"] == SITE | {"command": "cat notes-2.md"}
    page.goto("/activity")
    assert page.locator('tbody tr:has(a[href^="/tasks/"])').count() == 7


def test_a_thread_says_which_steps_needed_a_person_and_why_without_their_secrets(shell, signed_in):
    command = "git status && cat .env && mysql -pMadeUp123 shop | head"
    signed_in.goto(f"/reviews/{shell(command)['thread_id']}")
    expect(signed_in.locator("#why")).to_contain_text("2 of its 4 steps need a person")
    expect(signed_in.locator("#why li")).to_contain_text(
        ["cat .env It touches a file that is usually secret.", "shop It runs a program, and no rule allows"]
    )
    expect(signed_in.locator("#why")).to_contain_text("[redacted:")
    assert "MadeUp123" not in signed_in.content()


def test_a_call_that_is_revised_on_the_screen_cannot_have_its_like_allowed_unread(agent, shell, signed_in):
    thread = shell("npm test")["thread_id"]
    signed_in.goto(f"/reviews/{thread}")
    agent.revise(thread, "second", "original", "Bash", command="make lint", **SITE)
    expect(signed_in.locator("#why")).to_contain_text("make lint")
    expect(signed_in.get_by_role("button", name="Allow in this project")).to_be_disabled()


def test_the_bulkiest_story_and_call_stay_under_4_mb_and_can_be_downloaded(db, person):
    db.rows("select gateledger.apply_policy(%s)", {"tools": {"*": {"default": "allow"}}})
    odd, payload = "a\u200b" * 100, {"text": "a\x7f" * 200_000}
    db.rows("select gateledger.request_decision('long', 'write', 'Large', %s)", payload)
    db.rows("select gateledger.log_event('long', 'note', 'Large', %s)", payload)
    ask = "select gateledger.request_decision('long', %s, %s, '{}', task_label => %s) from generate_series(1, 600)"
    db.rows(ask, "tool", odd * 2, odd)

    first, call = person.get("/tasks/1"), person.get("/activity/1")
    assert max(len(first.content), len(call.content)) < 4_000_000
    assert "Page 1 of 2" in Html(first.text).text
    assert "Page 2 of 2" in Html(person.get("/tasks/601").text).text
    for page, download in ((first, "/events/1.json"), (call, "/activity/1.json")):
        assert download in Html(page.text).links()
        assert json.loads(person.get(download).text)["payload"] == payload
    assert [person.get(path).status_code for path in ("/tasks/x", "/activity/999", "/tasks/1?page=x")] == [
        404,
        404,
        422,
    ]


def test_a_story_says_what_was_erased_and_lets_an_admin_stop_its_task(db, server, agent, signed_in):
    agent.ask("Regretted", task="runaway")
    signed_in.goto("/tasks/1")
    db.rows("select gateledger.erase('Sent by mistake', request_id => 1)")
    expect(signed_in.locator("#call-1")).to_contain_text("contents were erased")
    assert "Regretted" not in signed_in.content()
    assert signed_in.get_by_role("button", name="Stop").count() == 0
    become(signed_in, server, session(db, "boss", admin=True))
    signed_in.goto("/tasks/1")
    follow(signed_in.get_by_role("button", name="Stop task"))
    signed_in.goto("/tasks/1")
    expect(signed_in.locator(".paused")).to_contain_text("the task runaway of agent")
