"""No call that the limits allow makes a page of over 4 MB. What is left out is said, and can be downloaded."""

import json
import re

import pytest

from support.browser import Html

pytest_plugins = ["support.browser", "support.reviewing"]

MOST = 4_000_000
HIDDEN = "a\x7f"
COSTLY = {
    "hidden characters": {"command": HIDDEN * 250_000},
    "odd letters": {"command": "a\u0430 " * 120_000},
    "gaps": {"command": "a\t" * 160_000},
    "ampersands": {"command": "&" * 500_000},
    "short lines": {"content": f"{HIDDEN * 10}\n" * 19_000},
    "many fields": {HIDDEN * 60 + str(n): HIDDEN * 60 for n in range(990)},
    "many values": {"list": [[[[[[[[[""] * 100_000]]]]]]]]},
}


def fetched(person, path, **query):
    answer = person.get(path, params=query)
    assert (answer.status_code, len(answer.content) < MOST) == (200, True), len(answer.content)
    return answer.text


@pytest.mark.parametrize("name", COSTLY)
def test_a_costly_call_is_cut_with_a_warning_and_downloads_whole(agent, person, name):
    payload = COSTLY[name]
    details = {"summary": HIDDEN * 10_000, "preview": HIDDEN * 50_000}
    thread = agent.ask(HIDDEN * 1000, json.dumps(payload, ensure_ascii=False), **details)
    page = fetched(person, f"/reviews/{thread}")
    assert "Part of this call is too long to show" in page
    assert re.search(r"[\d,]+ more characters are left out", page)
    assert "\x7f" not in page.partition('id="call"')[2].partition("<aside")[0]
    assert f'<a href="/reviews/{thread}.json">Download all of it' in page
    assert person.get(f"/reviews/{thread}.json").json()["payload"] == payload


def test_a_costly_revision_and_timeline_leave_room_for_the_call(db, key, agent, person):
    thread = agent.ask("Write", {"content": HIDDEN * 80_000}, task="task")
    agent.revise(thread, "second", "original", content="The new text. " * 2000)
    for _ in range(100):
        event = {"event_type": HIDDEN * 150, "event_summary": HIDDEN * 10_000, "payload": {"a": HIDDEN * 1900}}
        agent.http.post("/api/agent/tasks/task/events", json=event).raise_for_status()
    page = fetched(person, f"/reviews/{thread}", since="original")
    assert ("What changed" in page, "left out" in page, "Part of this call" in page) == (True, True, False)


def test_costly_calls_hide_no_other_on_a_list(agent, person):
    details = {"task_label": HIDDEN * 100, "tool_name": HIDDEN * 100}
    threads = [agent.ask(HIDDEN * 1000, {"command": HIDDEN * 5000 + str(n)}, **details) for n in range(45)]
    threads.append(agent.ask("Refund order 7", {"order": "the seventh"}))
    assert "Refund order 7" in fetched(person, "/reviews")
    assert "Refund order 7" in fetched(person, "/activity")
    assert "the seventh" in fetched(person, "/reviews/together", thread=threads)


def test_a_long_ordinary_file_is_shown_whole(agent, person):
    content = "".join(f'    total += price("item {n}")  # And tax.\n' for n in range(10_000))
    page = fetched(person, f"/reviews/{agent.ask('Write', {'content': content})}")
    assert ("Part of this call" in page, 'price("item 9999")' in Html(page).text) == (False, True)


def test_a_costly_entry_is_cut_and_downloads_whole(db, person):
    entry = {"title": "Costly", "reason": HIDDEN * 250_000}
    db.record(entry)
    assert '<a href="/gate_decisions/1.json">Download all of it' in fetched(person, "/gate_decisions/1")
    assert person.get("/gate_decisions/1.json").json()["payload"] == entry


def as_holder_of(db, credential, query, *parameters):
    with db.connection.transaction():
        db.rows("select set_config('gateledger.credential', %s, true)", credential)
        return db.rows(query, *parameters)


def test_costly_answers_fill_no_story(db, key, person):
    ask = "select gateledger.request_decision('long', %s, %s, task_label => %s) from generate_series(1, 500)"
    as_holder_of(db, key, ask, *[HIDDEN * 100] * 3)
    comment = "select gateledger.review_thread(id, 'original', 'comment', n || %s) from gateledger.threads"
    as_holder_of(db, person.token, f"{comment}, generate_series(1, 4) n", '"' * 1000)
    assert "Open an item to see more of it" in fetched(person, "/tasks/1")


def test_costly_likes_fill_no_page(db, agent, person):
    db.rows("select gateledger.apply_policy(%s)", {"tools": {"*": {"standing_for": 900, "standing_scope": "project"}}})
    options = " ".join(f"--{n}\u00ad" for n in range(98))
    command = " && ".join(f"tracker s\u00ad{step} {options}" for step in range(10))
    thread = agent.ask(HIDDEN * 1000, {"command": command, "host_cwd": "/app", "host_root": "/app"}, "Bash")
    assert "Allow in this project" in fetched(person, f"/reviews/{thread}")
    allow = "select gateledger.review_thread(%s, 'original', 'approve', null, null, 900, 'project')"
    as_holder_of(db, person.token, allow, thread)
    assert "Needed a person" in fetched(person, "/activity/questions")

    # A page lists fifty, and each text costs some markup even when there is no room for it. So the texts must be few.
    listed = fetched(person, "/reviews/approvals")
    assert ("And 2 more" in listed, listed.count("<code>")) == (True, 2 + 8 * 2)
    assert Html(fetched(person, f"/reviews/{thread}")).text.count("options known to be harmless") == 10


def test_costly_accounts_of_one_call_fill_no_page(agent, person):
    threads = [agent.ask(HIDDEN * 1000, summary=f"{n}{HIDDEN * 1000}", preview="&" * 2000) for n in range(200)]
    assert "left out" in fetched(person, "/reviews/together", thread=threads[0])
    assert "Needed a person" in fetched(person, "/activity/questions")
