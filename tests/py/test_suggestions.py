"""Rules from people's verdicts, on the command line and the Questions page. No command here is ever run."""

import json
import tomllib
from itertools import count

import pytest
from playwright.sync_api import expect

from support.browser import follow, session
from support.database import run
from support.reviewing import DESK, PHONE, become, fits_its_screen

pytest_plugins = ["support.browser"]

AT_WORK = {"host_cwd": "/srv/app", "host_root": "/srv/app"}
HOSTILE = '"] <b>#\\ \U0001f600'


class Team:
    """People, each with an agent whose calls they answer."""

    def __init__(self, db, *names):
        self.db, self._tasks = db, count()
        self.tokens = {name: session(db, name) for name in names}
        self.keys = {
            name: db.value("select gateledger.create_key(%s, '{request}', %s)", f"agent-{n}", name)
            for n, name in enumerate(names)
        }

    def call(self, name, command, answer=None, tool="Bash"):
        payload = AT_WORK | {"url" if tool == "WebFetch" else "command": command}
        with self.db.connection.transaction():
            self.db.rows("select set_config('gateledger.credential', %s, true)", self.keys[name])
            asked = self.db.value(
                "select gateledger.request_decision(%s, %s, 'Run', %s)", f"task-{next(self._tasks)}", tool, payload
            )
            if answer:
                self.db.rows("select gateledger_app.viewer(%s)", self.tokens[name])
                self.db.rows("select gateledger.review_thread(%s, 'original', %s, 'Said.')", asked["thread_id"], answer)
        return asked["status"]

    def approve(self, names, command, tool="Bash"):
        for n in range(5):
            self.call(names[n % len(names)], command, "approve", tool)


@pytest.fixture
def policy(db, tmp_path):
    file = tmp_path / "policy.toml"
    file.write_text(run("policy", "example", "coding-agent").stdout, encoding="utf-8")
    assert db.cli("policy", "apply", file).returncode == 0
    return file


def test_the_output_is_appended_to_the_starter_and_allows_only_what_was_approved(db, policy):
    assert "nothing to learn from" in db.cli("policy", "suggest").stdout
    team, odd = Team(db, "ann", HOSTILE), f"make '{HOSTILE}'"
    team.approve(["ann", HOSTILE], "make check")
    team.approve([HOSTILE], odd)
    team.approve(["ann"], "go test ./cart", "run_shell_command")
    team.approve(["ann", HOSTILE], "https://docs.example.com/guide", "WebFetch")
    team.approve(["ann"], "make 'a\n[tools.Bash]\ndefault = \"allow\"'")
    team.approve(["ann"], "npm run lint")
    team.call(HOSTILE, "npm run lint", "reject")

    printed = db.cli("policy", "suggest")
    assert (printed.returncode, printed.stderr) == (0, "")
    assert "# Questions read: 31, from 2" in printed.stdout
    assert "would have saved 20." in printed.stdout
    assert "Not suggested: npm run lint, approved 5 times, since a person rejected it" in printed.stdout
    rules = [found["rule"] for found in json.loads(db.cli("policy", "suggest", "--json").stdout)["rules"]]
    assert tomllib.loads(printed.stdout) == {"tools": {"*": {"rules": rules}}}

    policy.write_text(policy.read_text(encoding="utf-8").rstrip() + printed.stdout, encoding="utf-8")
    assert db.cli("policy", "simulate", policy).stdout.startswith("20 of 31 past requests")
    applied = db.cli("policy", "apply", policy)
    assert (applied.returncode, applied.stderr) == (0, "")
    assert "[[tools" not in db.cli("policy", "suggest").stdout

    allowed = [("ann", "make check -j4"), ("ann", "go test ./... | tail"), (HOSTILE, odd)]
    asked = [("ann", "make check deploy"), (HOSTILE, "go test ./cart"), ("ann", odd), ("ann", "npm run lint")]
    assert {team.call(*call) for call in allowed} == {"allow"}
    assert {team.call(*call) for call in asked} == {"pending_review"}


def test_it_says_when_toml_cannot_append_to_the_policy(db, policy):
    own = '[tools.Bash]\nrules = [{ action = "allow", type = "command", key = "command", values = ["make"] }]'
    policy.write_text(f"{policy.read_text(encoding='utf-8')}\n{own}", encoding="utf-8")
    db.cli("policy", "apply", policy)
    Team(db, "ann").approve(["ann"], "go test")
    printed = db.cli("policy", "suggest")
    assert '[[tools."Bash".rules]]' in printed.stdout
    assert "TOML cannot append" in printed.stderr


def test_the_page_shows_each_person_their_own_calls_without_script(db, policy, chromium, server):
    team = Team(db, "ann", "bob")
    team.approve(["ann"], f"make '{HOSTILE}'")
    team.call("ann", "cat .env", "reject")
    for _ in range(6):
        team.call("ann", "ls")
    team.approve(["bob"], "cargo test")

    with chromium.new_context(base_url=server, java_script_enabled=False, viewport=DESK) as context:
        page = context.new_page()
        become(page, server, team.tokens["ann"])
        page.goto("/activity")
        follow(page.get_by_role("link", name="Questions"))
        expect(page.locator(".figures dd")).to_have_text(
            ["50% 6 of 12 calls", "0% 0 of 12 calls", "17% 1 of 6 answers", "0% 0 of 6 questions"]
        )
        reasons, rules = (page.get_by_role("region", name=name) for name in ("commonest reasons", "would ask less"))
        expect(reasons.locator("tbody tr")).to_contain_text(["this use of make", "usually secret"])
        expect(rules.locator("tbody code")).to_have_text([f"make '{HOSTILE}'"])
        rules.get_by_text("As TOML").press("Enter")
        (rule,) = tomllib.loads(rules.locator("pre").inner_text())["tools"]["*"]["rules"]
        assert rule["all"][0]["values"] == [f"make '{HOSTILE}'"]
        assert "cargo" not in page.content()
        page.set_viewport_size(PHONE)
        assert fits_its_screen(page)

        follow(reasons.get_by_role("link", name="usually secret"))
        expect(page.locator("tbody tr")).to_have_count(1)

        become(page, server, session(db, "root", admin=True))
        page.goto("/activity/questions")
        expect(rules.locator("tbody tr")).to_have_count(2)
        become(page, server, session(db, "newcomer"))
        page.goto("/activity/questions")
        expect(page.get_by_role("heading", name="No calls to count")).to_be_visible()
