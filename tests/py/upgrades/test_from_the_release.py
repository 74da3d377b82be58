"""What each release stored, and what was written against it, goes on working."""

import filecmp
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

from gateledger.embedded import instance
from gateledger.problem import Problem
from gateledger.schema import check, installer, script
from support.approvals import review
from support.browser import Person
from support.database import ROOT, Db, gateledger, run, schema_dump
from support.drills import DECISIONS, Agent, empty_cluster
from support.released import VERSIONS, Release, released
from support.servers import ServeProcess, eventually, serving

pytestmark = pytest.mark.slow

VIEWS = {
    *("decisions", "notes", "gates", "keys", "people", "imports", "policies", "webhooks", "webhook_deliveries"),
    *("outcomes", "groups", "notice_targets", "requests", "threads", "reviews", "events", "token_uses"),
}
# Version 2 took a spent token for a call that ran. token_uses still has each spend.
REDEFINED = {("requests", "ran"), ("requests", "ran_at")}


@pytest.fixture(scope="module")
def filled(copy_of_release, release):
    with copy_of_release() as db:
        db.connection.close()  # A template can have no connection.
        yield conninfo_to_dict(db.url)["dbname"], release.fill(db.url)


@pytest.fixture
def old(copy_of, filled):
    """A database of the release, with its sample data."""
    template, made = filled
    with copy_of(template, instance.OWNER) as db:
        db.made = made
        yield db


def contents(db, columns=None):
    """Every row of the public views, and their columns. Given those, only they are read."""
    columns = columns or {
        view: ", ".join(
            column.name
            for column in db.connection.execute(f"select * from gateledger.{view}").description
            if (view, column.name) not in REDEFINED
        )
        for (view,) in db.rows("select viewname from pg_views where schemaname = 'gateledger'")
        if view in VIEWS
    }
    return columns, {
        v: db.rows(f"select r::text from (select {c} from gateledger.{v}) r order by 1") for v, c in columns.items()
    }


def assert_everything_works(db, url, made, unspent="valid"):
    leaves = [leaf for (leaf,) in db.rows("select leaf from gateledger.sealed_log order by leaf_index")]
    assert leaves[: len(made["leaves"])] == made["leaves"]

    agent = Agent(url, made["key"])
    for number in (2, 40):
        found = agent.get(DECISIONS, query=f"CART_{number}.py").json()["gate_decisions"]
        assert [decision["title"] for decision in found] == [f"Été {number}"]
    counts = agent.get("/api/v1/gate_calibration", gate="pr", surface="shop").json()["counts"]
    assert {"recorded": 41, "corrected": 1, "noted": 2, "notes": 2}.items() <= counts.items()
    assert agent.record("after").status_code == 201

    tasks = ["allowed", "refused", "open", "sent back", "revised", "rejected", "cancelled"]
    decisions = {task: agent.get("/api/agent/decisions", task_id=task).json() for task in tasks}
    statuses = ["allow", "reject", "pending_review", "changes_requested", "pending_review", "rejected", "rejected"]
    assert [decision["status"] for decision in decisions.values()] == statuses
    assert agent.spend(made["unspent"], "unspent", tool_name="issue_refund", payload={"amount": 500}) == unspent
    assert agent.spend(made["spent"], "spent") != "valid"
    again = {"tool_name": "issue_refund", "subject": "Refund open", "summary": "Why", "risk_level": "high"}
    replay = agent.post("/api/agent/tasks/open/requests", **again, payload={"amount": 500}, idempotency_key="open")
    assert replay.json()["thread_id"] == decisions["open"]["thread_id"]

    with Person(url, made["session"]) as person:
        assert "Refund open" in person.get("/reviews").text
        assert "A message" in person.get(f"/reviews/{decisions['open']['thread_id']}").text
        assert "Should have held" in person.get("/gate_decisions/3").text
    assert "invited" in httpx.get(f"{url}/password/{made['link']}", timeout=60).text
    review(db, decisions["revised"]["thread_id"], "approve")
    assert agent.spend(agent.poll(decisions["revised"]["thread_id"]).json()["approval_token"], "revised") == "valid"

    if "quorum" in made:
        assert_the_second_releases_features_work(db, agent, made, unspent)

    assert db.value("select gateledger.checkpoint()")["size"] > len(made["leaves"])
    assert db.rows("select * from gateledger.verify(%s)", made["checkpoint"]) == []


def assert_the_second_releases_features_work(db, agent, made, unspent):
    def ask(tool_name, **payload):
        asked = {"tool_name": tool_name, "subject": "After the upgrade", "payload": payload}
        return agent.post("/api/agent/tasks/later/requests", **asked).json()["status"]

    true_call = {"tool_name": "sign_in", "payload": {"user": "ann", "pin": "made-up-4711"}}
    assert agent.spend(made["redacted"], "redacted", **true_call) == unspent
    assert agent.spend(made["quorum"], "quorum") == unspent
    assert agent.get("/api/agent/decisions", task_id="withdrawn").json()["next_action"] == "stop"
    standing = "allow" if unspent == "valid" else "pending_review"
    assert ask("Bash", command="make test", host_cwd="/srv/app") == standing
    assert (ask("pay", amount=41), ask("pay", amount=40)) == ("reject", "allow")

    voted = agent.get("/api/agent/decisions", task_id="voted").json()["thread_id"]
    with db.connection.transaction():
        db.rows("select set_config('gateledger.credential', %s, true)", made["session"])
        db.rows("select gateledger.review_thread(%s, 'original', 'approve')", voted)
    assert agent.poll(voted).json()["status"] == "approved"


@released(VERSIONS[-1])
def test_a_change_to_db_needs_a_new_schema_version(release):
    files = [str(path.relative_to(script.DB)) for path in script.DB.rglob("*.sql")]
    same, _, _ = filecmp.cmpfiles(script.DB, release.db, files, shallow=False)
    unchanged = len(same) == len(files) == len(list(release.db.rglob("*.sql")))
    assert unchanged or script.version() > script.version(release.db), "run make migration"


@pytest.mark.parametrize("way", ["psql", "cli", "plain"])
def test_an_upgraded_schema_equals_a_fresh_one(old, release, db, pg, way):
    columns, before = contents(old)
    if way == "psql":
        pg("psql", "-Xq", "-f", script.DB / "install.sql", old.url)
    elif way == "cli":
        assert old.cli("db", "install").stderr == ""
    else:
        old.rows(run("db", "sql", "--plain", "--from-version", release.version).stdout)
    assert schema_dump(pg, old.url) == schema_dump(pg, db.url)
    assert contents(old, columns)[1] == before
    with serving(old) as url:
        assert_everything_works(old, url, old.made)


@released(1)
@pytest.mark.parametrize("through_2", [False, True])
def test_what_rests_on_a_changed_signature_is_named_and_works_once_made_again(
    old, release, through_2, cluster, pg, tmp_path
):
    release.build_on(old.url)
    old.rows("grant execute on function gateledger.record_decision to pg_monitor with grant option")
    if through_2:
        Release(2, tmp_path, cluster.bin).install(old.url)
    before = schema_dump(pg, old.url)
    with pytest.raises(Problem, match=r"Nothing was changed\. Save their definitions") as refused:
        installer.install(old.url)
    assert sorted(re.findall(r"function (app\.\w+)\S* depends on", str(refused.value))) == ["app.refund", "app.spend"]
    assert ("depends on function gateledger_superseded." in str(refused.value)) == through_2
    assert schema_dump(pg, old.url) == before

    saved = [old.value("select pg_get_functiondef(%s::regproc)", name) for name in ("app.refund", "app.spend")]
    old.rows("drop function app.refund, app.spend")
    assert_what_a_user_built_survives(
        old, cluster, [re.sub(r"gateledger_superseded(\.\w+)_v1", r"gateledger\1", text) for text in saved]
    )
    may = "select has_function_privilege('pg_monitor', 'gateledger.record_decision'::regproc, %s)"
    assert old.value(may, "execute with grant option")
    assert old.value("select to_regnamespace('gateledger_superseded')") is None


@released(2)
def test_what_a_user_built_on_the_release_goes_on_working(old, release, cluster, empty, pg):
    release.build_on(old.url)
    assert_what_a_user_built_survives(old, cluster)
    pg("psql", "-Xq", "-v", "ON_ERROR_STOP=1", empty(), input=pg("pg_dump", old.url))


def assert_what_a_user_built_survives(old, cluster, made_again=()):
    ((held, sealed, *others),) = old.rows("select * from app.held")
    assert "EXECUTE on function gateledger.request_decision to pg_monitor" in "\n".join(installer.install(old.url))
    for definition in made_again:
        old.rows(definition)
    installer.install(old.url)
    lists = old.value("select count(*) from gateledger.sealed_log where kind = 'stub_list'")
    assert old.rows("select * from app.held") == [(held, sealed + lists, *others)]

    with old.connect(cluster.url(database=old.connection.info.dbname)) as user:
        user.execute("set role pg_monitor")
        assert user.execute("select app.refund(5), app.refund(500)").fetchall() == [("allow", "pending_review")]
        direct = "select gateledger.request_decision('t', 'issue_refund', 's', '{\"amount\": 1}') ->> 'status'"
        assert user.execute(direct).fetchall() == [("allow",)]
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            user.execute("select app.spend('x')")


def test_an_upgrade_that_is_killed_leaves_the_release_whole(old, cluster, pg):
    before = schema_dump(pg, old.url), contents(old)
    everything_but_the_commit = script.flatten().removesuffix("commit;\n")
    with subprocess.Popen(
        [cluster.bin / "psql", "-XqAt", old.url], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as psql:
        print(
            everything_but_the_commit,
            "select max(version) from gateledger_private.schema_versions;",
            file=psql.stdin,
            flush=True,
        )
        assert psql.stdout.readline().strip() == str(script.version())
        psql.kill()
    assert (schema_dump(pg, old.url), contents(old)) == before
    assert old.value("select gateledger.validate_approval('unspent', %s) ->> 'reason'", "x") == "invalid_token"
    assert old.rows("select * from gateledger.verify(%s)", old.made["checkpoint"]) == []


def test_a_service_that_calls_through_an_upgrade_loses_nothing_and_recovers(old):
    def work(connection):
        acknowledged, failures, afterwards = [], 0, 0
        with connection:
            while afterwards < 5:
                afterwards += upgrading.done()
                try:
                    receipt = connection.execute("select gateledger.record_decision('pr', 'live', '{}')").fetchone()[0]
                    acknowledged.append(receipt["gate_decision"]["id"])
                except psycopg.Error:
                    failures += 1
        assert failures <= 1
        return acknowledged

    with ThreadPoolExecutor() as pool:
        upgrading = pool.submit(installer.install, old.url)
        acknowledged = [id_ for ids in pool.map(work, [old.connect(old.agents_url) for _ in range(2)]) for id_ in ids]
        upgrading.result()
    assert [
        id_ for (id_,) in old.rows("select id from gateledger.decisions where surface = 'live' order by 1")
    ] == sorted(acknowledged)
    assert old.rows("select * from gateledger.verify()") == []


def test_a_server_of_the_release_serves_nothing_once_the_schema_has_moved_on(old, release):
    urls = ("--database-url", old.agents_url, "--people-database-url", old.people_url)
    with ServeProcess(*urls, command=[*release.command, "serve", "--port", "0"], env=release.environment) as served:
        agent = Agent(served.url, old.made["key"])
        assert agent.record("before").status_code == 201
        recorded = old.value("select count(*) from gateledger.decisions")
        installer.install(old.url)
        eventually(lambda: agent.get(DECISIONS).status_code >= 500)
        with Person(served.url, old.made["session"]) as person:
            answers = [agent.record("after"), agent.post("/mcp", method="tools/list"), person.get("/reviews")]
    restarted = release.run("serve", "--port", "0", *urls)
    assert (restarted.returncode, old.value("select count(*) from gateledger.decisions")) == (1, recorded)
    # Release 0.1 does not watch the schema's version, so it cannot say why.
    if release.version == 1:
        assert [answer.status_code for answer in answers] == [500] * 3
    else:
        assert [(a.status_code, "restart it" in a.text) for a in answers] == [(503, True)] * 3
        assert "Upgrade gateledger" in restarted.stderr


@released(1)
def test_todays_server_and_commands_say_when_the_schema_is_another(db, http, old):
    assert "at version 1, and this release needs" in old.cli("key", "list").stderr
    db.rows("insert into gateledger_private.schema_versions values (999)")
    for path in (DECISIONS, "/health"):
        eventually(lambda path=path: http.get(path).status_code == 503)
        assert "The schema is at version 999" in http.get(path).json()["message"]
    db.rows("delete from gateledger_private.schema_versions where version = 999")
    eventually(lambda: http.get(DECISIONS).status_code == 200)


def test_a_data_directory_of_the_release_opens_with_everything_working(release, tmp_path):
    with empty_cluster() as cluster:
        here, url = ("--data-dir", cluster.data_dir), cluster.url(instance.OWNER, instance.DATABASE)
        with ServeProcess(*here, command=[*release.command, "serve", "--port", "0"], env=release.environment):
            made = release.fill(url)
            assert release.run("export", "-o", tmp_path / "export", *here).returncode == 0
            refused = gateledger("key", "list", *here)
            assert (refused.returncode, "an older gateledger is using it" in refused.stderr) == (1, True)
            assert check.installed_version(url) == release.version

        listed = gateledger("key", "list", *here)
        (saved,) = cluster.data_dir.glob(f"before-upgrade-from-{release.version}-*.dump")
        assert ("bot" in listed.stdout, f"after a backup to {saved}" in listed.stderr) == (True, True)
        assert saved.stat().st_mode & 0o777 == 0o600
        assert gateledger("export", *here).stdout.startswith((tmp_path / "export").read_text())
        (tmp_path / "checkpoint").write_text(json.dumps(made["checkpoint"]))
        assert run("verify", "--export", tmp_path / "export", "--checkpoint", tmp_path / "checkpoint").exit_code == 0
        with ServeProcess(*here) as served, (db := Db(url)).connection:
            assert_everything_works(db, served.url, made)


def test_a_backup_of_the_release_restores(old, release, empty, pg, tmp_path):
    assert release.run("db", "backup", tmp_path / "dump", "--database-url", old.url).returncode == 0
    restored = Db(empty())
    with restored.connection:
        done = restored.cli("db", "restore", tmp_path / "dump")
        assert done.returncode == 0, done.stderr
        assert restored.cli("db", "diff").stdout == "-- No differences.\n"
        with serving(restored) as url:
            assert_everything_works(restored, url, old.made, unspent="voided")


def test_the_client_of_the_release_passes_its_tests_against_todays_server(release):
    client = release.folder / "wrapper" / "gateledger" / "client" / "__init__.py"
    settings = {"GATELEDGER_TEST_RELEASED_CLIENT": str(client), "PYTHONPATH": f"{ROOT}/tests/py:{ROOT}"}
    plugins = ["-p", "support.released_client", "-p", "conftest", "-p", "no:cacheprovider"]
    # The tests that are left out start today's programs, and not the client.
    options = ["-q", "-c", ROOT / "pyproject.toml", "-k", "not guard and not example_agent"]
    # One of them looks for a call's subject in the ledger, which today has only the tool's name.
    tests = release.folder / "tests/py/test_client.py"
    tests.write_text(tests.read_text().replace('[("Refund 250", "approved")]', '[("issue_refund", "approved")]'))
    command = [sys.executable, "-m", "pytest", *plugins, *options, tests]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | settings, capture_output=True, text=True, check=False)
    assert (done.returncode, bool(re.search(r"\d\d passed", done.stdout))) == (0, True), done.stdout + done.stderr


def test_the_checks_in_the_dbas_guide_pass_on_a_database_with_every_kind_of_row(old):
    installer.install(old.url)
    checks = re.findall(r"(?ms)^```sql\n(.*?)^```", (script.DB / "README.md").read_text())
    assert [old.rows(query) for query in checks] == [[]] * len(checks)
    old.rows("alter table gateledger_private.reviews disable trigger reviews_append_only")
    old.rows("update gateledger_private.reviews set reviewer = 'ghost'; grant insert on gateledger.notes to pg_monitor")
    assert all(old.rows(query) for query in checks[:4])
