"""Every page by keyboard alone, and what a question shows first, on the demo's data."""

from difflib import ndiff
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.browser import next_page, session
from support.database import run
from support.reviewing import become, fits_its_screen

pytest_plugins = ["support.browser", "support.reviewing"]

EXAMPLES = Path(__file__).parents[2] / "examples"
# Notes each control as it gets the focus, and what is wrong with it then. A date has several stops.
WATCH = """() => {
  const all = "a[href], button, input, select, textarea, summary, [tabindex]";
  const name = (control) => control.outerHTML.slice(0, 120);
  const isOffered = (one) => one.checkVisibility() && !one.disabled && !one.ariaHidden && !one.matches(".alert");
  const controls = [...document.querySelectorAll(all)].filter(isOffered);
  window.walk = { controls: controls.map(name), visited: [], faults: [] };
  let last;
  addEventListener("keyup", () => {
    const control = document.activeElement;
    if (control === last?.control || control === document.body) return;
    const box = control.getClientRects()[0], top = box.top + scrollY;
    const front = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    if (getComputedStyle(control).outlineStyle === "none") walk.faults.push(`No ring: ${name(control)}`);
    if (!control.contains(front)) walk.faults.push(`Out of sight: ${name(control)}`);
    const part = control.closest("nav, section, aside, header, main");
    if (last && part === last.part && top + box.height < last.top && box.left <= last.left) {
      walk.faults.push(`Backwards: ${name(control)}`);
    }
    walk.visited.push(name(control));
    last = { control, part, top, left: box.left };
  });
  return controls.length + 3 * controls.filter((one) => one.type === "date").length;
}"""


@pytest.fixture
def admin(db, server, screen, tmp_path):
    """A tab of the demo's admin."""
    starter = run("policy", "example", "coding-agent").stdout
    (policy := tmp_path / "policy.toml").write_text(starter + (EXAMPLES / "demo_policy.toml").read_text())
    assert db.cli("policy", "apply", policy).returncode == 0
    become(screen, server, session(db, "admin", admin=True))
    db.connection.execute((EXAMPLES / "demo_data.sql").read_text() + (EXAMPLES / "demo_task.sql").read_text())
    db.connection.execute("reset gateledger.credential")
    return screen


def thread_about(db, words):
    return db.value("select id from gateledger.threads where strpos(subject, %s) > 0", words)


def faults_of_tabbing(page, path):
    page.goto(path)
    # A field that takes the focus on arrival is not the first control.
    page.evaluate("document.body.tabIndex = -1; document.body.focus(); document.body.removeAttribute('tabindex')")
    for _ in range(page.evaluate(WATCH)):
        page.keyboard.press("Tab")
    walk = page.evaluate("walk")
    assert walk["controls"], path
    assert fits_its_screen(page), path
    missed = [line for line in ndiff(walk["controls"], walk["visited"]) if line[0] in "+-"]
    return walk["faults"] + missed


def test_tab_reaches_every_control_in_order_and_shows_where_it_is(db, admin):
    db.rows("select gateledger.pause('release-bot')")
    thread, answered = thread_about(db, "ruff"), thread_about(db, "pytest")
    paths = [
        *("/start", "/reviews", f"/reviews/{thread}", f"/reviews/{answered}", f"/reviews/together?thread={thread}"),
        *("/reviews/approvals", "/reviews/agents", "/tasks/5", "/activity?tool=Edit", "/activity/5"),
        *("/activity/questions", "/activity/administration", "/people", "/account", "/nowhere"),
        *("/gate_decisions", "/gate_decisions/1", "/calibration"),
    ]
    faults = {path: faults_of_tabbing(admin, path) for path in paths}
    admin.context.clear_cookies()
    faults["/login"] = faults_of_tabbing(admin, "/login")
    assert not any(faults.values()), "\n".join(f"{path}: {found}" for path, found in faults.items() if found)


def test_a_question_is_read_on_its_first_screen_and_answered_in_a_few_keys(db, admin):
    admin.goto(f"/reviews/{thread_about(db, 'ruff')}")
    expect(admin.locator("#why li").first).to_contain_text("ruff check cart tests It runs a program")
    expect(admin.locator("#why li").first).to_be_in_viewport(ratio=1)
    covered = admin.locator(".likes:visible").first
    expect(covered).to_contain_text("ruff, with any options")
    expect(covered).to_be_in_viewport(ratio=1)

    for key in ("Tab", "Tab", "Enter", "Tab", *"Fine", "Tab", "Tab"):
        admin.keyboard.press(key)
    expect(admin.get_by_role("button", name="Approve", exact=True)).to_be_focused()
    with next_page(admin):
        admin.keyboard.press("Enter")
    assert db.rows("select action, message from gateledger.reviews order by id desc limit 1") == [("approve", "Fine")]
