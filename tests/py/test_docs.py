"""The manual's commands work, its links lead somewhere, and its generated page is current."""

import os
import re
import subprocess

import pytest

from gateledger.embedded.cluster import Cluster
from scripts import sql_reference
from support.approvals import ask, poll, review
from support.database import ROOT
from support.servers import ServeProcess

# .ci/run is what runs the last two, and the first two are started by the tests themselves.
MAKE_TARGETS = ("make run", "make demo", "make test", "make lint")


def blocks(page):
    return re.findall(r"(?ms)^```(sh|sql)\n(.*?)^```", (ROOT / page).read_text())


def as_shell(language, code):
    if language == "sql":
        return f"""psql -X -v ON_ERROR_STOP=1 "$(gateledger db url)" <<'SQL'\n{code}SQL\n"""
    return "".join(line for line in code.splitlines(keepends=True) if not line.startswith(MAKE_TARGETS))


@pytest.mark.slow
def test_the_readme_and_getting_started(tmp_path, cluster):
    environment = os.environ | {
        "GATELEDGER_DATA_DIR": str(tmp_path / "data"),
        "GATELEDGER_PG_BIN": str(cluster.bin),
        "HOME": str(tmp_path),
        "PATH": f"{os.environ['PATH']}:{cluster.bin}",
    }
    script = "".join(as_shell(*block) for page in ("docs/getting-started.md", "README.md") for block in blocks(page))
    try:
        with ServeProcess(command=["make", "run", "ARGS=--port 0"], cwd=ROOT, env=environment) as served:
            script = script.replace("http://127.0.0.1:8780", served.url)
            done = subprocess.run(["bash", "-euc", script], cwd=ROOT, env=environment, capture_output=True, text=True)
        assert not (tmp_path / "data/cluster/data/postmaster.pid").exists()
    finally:
        Cluster(tmp_path / "data").stop()
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("Round cart totals once") >= 5
    assert "Refunded 80" in done.stdout


def test_a_token_is_spent_with_the_change_that_it_permits(db, cluster, http):
    asked = ask(http, 250)
    review(db, asked["thread_id"], "approve")
    db.rows("create table refunds (amount integer); grant insert on refunds to gateledger_agents")
    (example,) = [code for language, code in blocks("docs/approvals.md") if language == "sql"]
    variables = ["ON_ERROR_STOP=1", "task_id=task.1", f"token={poll(http, asked).json()['approval_token']}"]
    as_the_key = os.environ | {"PGOPTIONS": f"-c gateledger.credential={http.headers['X-API-Key']}"}

    command = [cluster.bin / "psql", "-X", *(f"--set={variable}" for variable in variables), db.agents_url]
    runs = [subprocess.run(command, input=example, env=as_the_key, capture_output=True, text=True) for _ in range(2)]
    assert (runs[0].stderr, "already used" in runs[1].stderr) == ("", True)
    assert db.rows("select amount from refunds") == [(250,)]


def test_the_sql_reference_is_current(db):
    assert sql_reference.PAGE.read_text() == sql_reference.render(db.connection), "run make generate"


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```|`[^`\n]*\]\([^`\n]*`", "", page.read_text())


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def leads_somewhere(page, path, anchor):
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_links_lead_somewhere():
    pages = [page for found in ("*.md", "docs/*.md", "examples/**/*.md", "db/**/*.md") for page in ROOT.glob(found)]
    link = re.compile(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)")
    links = [(page, path, anchor) for page in pages for path, anchor in link.findall(prose(page))]
    assert [found for found in links if not leads_somewhere(*found)] == []
    listed = {path for page, path, _ in links if page == ROOT / "README.md"}
    assert {f"docs/{page.name}" for page in ROOT.glob("docs/*.md")} <= listed
