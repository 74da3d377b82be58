"""One gate for a team: what a colleague's pages and downloads show of another person's agent."""

import re

import httpx

from gateledger.web import PAGES
from support.browser import Person, session
from support.reviewing import Agent

pytest_plugins = ["support.browser", "support.reviewing"]

LEDGER = ("gate=tool_call", "gate=tool_call&query=e", "gate=tool_call&surface=ush_tool", "query=ush")
QUERIES = {
    "/reviews": ("mine=false", "closed=true", "mine=false&query=ush"),
    "/reviews/approvals": ("unspent=true",),
    "/activity": ("query=ush",),
    "/gate_decisions": LEDGER,
    "/gate_decisions.csv": LEDGER,
    "/calibration": LEDGER,
}


def work(db, server):
    """Ann's agent has a call in each state. All their words hold "hush". Gives her, and a service's thread."""
    ann = Person(server, session(db, "ann"))
    tools = {"hush_read": {"default": "allow"}, "*": {"default": "review", "standing_for": 3600}}
    db.rows("select gateledger.apply_policy(%s)", {"tools": tools})
    key = db.cli("key", "create", "hush-laptop", "--scope", "request", "--owner", "ann").stdout.strip()

    with httpx.Client(base_url=server, headers={"X-API-Key": key}, timeout=60) as http:
        agent = Agent(http)
        agent.request("Read hush", {"path": "hush"}, "hush_read", task="hush-task")
        answers = [("hush_tool", "approve"), ("edit", "approve"), ("edit", "reject"), ("edit", "comment")]
        for number, (tool, action) in enumerate(answers):
            thread = agent.ask("Change hush", {"n": number}, tool, task="hush-task", summary="hush", preview="hush")
            agent.log(thread, "hush.event", said="hush")
            form = {"action": action, "revision_id": "original", "message": "hush", "standing_for": 900}
            assert ann.submit(f"/reviews/{thread}", **form).status_code == 303

    with httpx.Client(base_url=server, headers={"X-API-Key": db.key("ci")}, timeout=60) as http:
        # The very call that Ann rejected, with a subject like hers.
        return ann, Agent(http).ask("Change it", {"n": 2}, "edit")


def test_a_colleague_finds_no_word_of_another_s_call(db, server):
    ann, shared = work(db, server)
    colleague = Person(server, session(db, "bo"))
    threads = [thread for (thread,) in db.rows("select id from gateledger.threads where owner = 'ann'")]
    numbers = [str(number) for (number,) in db.rows("select id from gateledger.requests")]

    paths = [path for method, path, _ in PAGES if method == "GET" and not path.startswith("/password")]
    urls = [path for path in paths if "{" not in path]
    urls += [f"{path}?{query}" for path, queries in QUERIES.items() for query in queries]
    for path in (*(path for path in paths if "{" in path), "/reviews/together?thread={thread_id}"):
        urls += [re.sub("{.*}", name, path) for name in ((*threads, shared) if "thread_id" in path else numbers)]

    def tells(person, url):
        page = person.get(url)
        assert page.status_code < 500, url
        return any(word in page.text and word not in url for word in ("hush", *threads))

    assert [url for url in urls if tells(colleague, url)] == []
    hers = ["/reviews", "/reviews?closed=true", "/reviews/approvals", "/activity.csv", f"/reviews/{shared}"]
    hers += ["/gate_decisions.csv?gate=tool_call", "/calibration?gate=tool_call"]
    assert [url for url in hers if not tells(ann, url)] == []


def test_a_hidden_thread_is_refused_as_one_that_does_not_exist(db, server):
    work(db, server)
    colleague = Person(server, session(db, "bo"))

    def answers(thread):
        pages = [
            *(colleague.get(f"/reviews/{thread}{ending}") for ending in ("", ".json")),
            colleague.submit(f"/reviews/{thread}", action="comment", revision_id="original", message="Hello"),
            colleague.submit(f"/reviews/{thread}/withdrawal"),
        ]
        return [(page.status_code, re.sub(rf"{thread}|[0-9a-f]{{32,}}", "", page.text)) for page in pages]

    absent = answers("THR-0000000000000000")
    assert {status for status, _ in absent} == {404}
    for (thread,) in db.rows("select id from gateledger.threads where owner = 'ann' limit 2"):
        assert answers(thread) == absent


def test_the_operator_changes_a_key_s_owner(db):
    session(db, "ann")
    db.key("laptop")
    for arguments, code, owner in [(["Ann"], 0, "ann"), ([], 2, "ann"), (["anne"], 1, "ann"), (["--none"], 0, None)]:
        assert db.cli("key", "owner", "laptop", *arguments).returncode == code
        assert db.value("select owner from gateledger.keys") == owner
