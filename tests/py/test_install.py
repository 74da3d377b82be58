"""Installing, dumping and restoring the schema."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from gateledger.embedded import instance
from gateledger.problem import Problem
from gateledger.schema import check, diff, installer, script
from support.database import Db, gateledger, schema_dump


def test_psql_the_printed_script_and_the_cli_install_the_same(empty, pg):
    by_file, by_script, by_cli = empty(), empty(), empty()
    for _ in range(2):
        pg("psql", "-Xq", "-f", script.DB / "install.sql", by_file)
    pg("psql", "-Xq", by_script, input=gateledger("db", "sql").stdout)
    assert gateledger("db", "install", "--database-url", by_cli).returncode == 0
    assert schema_dump(pg, by_file) == schema_dump(pg, by_script) == schema_dump(pg, by_cli)


def test_backslashes_mean_the_same_in_a_database_that_reads_them_as_escapes(db, empty, pg):
    legacy, settings = empty(), "-c standard_conforming_strings=off"
    pg("psql", "-Xq", "-f", script.DB / "install.sql", make_conninfo(legacy, options=settings))
    assert schema_dump(pg, legacy) == schema_dump(pg, db.url)
    with psycopg.connect(legacy, options=settings) as connection:
        connection.execute("select gateledger.record_decision('pr', 'Shop  Staging', '{}')")
        assert connection.execute("select surface from gateledger.decisions").fetchall() == [("shop_staging",)]


def test_racing_installs_all_succeed(empty):
    url = empty()
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(installer.install, [url] * 3))
    assert check.require_current(url).version == script.version()


def test_extensions_elsewhere_an_empty_path_and_the_c_locale(cluster):
    with cluster.connect() as connection:
        connection.execute(f"create database plain owner {instance.OWNER} template template0 locale 'C'")
        connection.execute("alter database plain set search_path = ''")
    db = Db(cluster.url(instance.OWNER, "plain"))
    with db.connection:
        db.rows('create schema "Add ons"')
        for extension in ("pg_trgm", "pgcrypto", "fuzzystrmatch"):
            db.rows(f'create extension {extension} schema "Add ons"')
        installer.install(db.url)
        assert db.key().startswith("glk_")
        assert [db.record({"r": "un été"})] == db.search(query="ÉTÉ") == db.search(query="N ÉT")


def test_another_encoding_is_refused(cluster):
    with cluster.connect() as connection:
        connection.execute("create database latin template template0 encoding 'LATIN1' locale 'C'")
    refused = gateledger("db", "install", "--database-url", cluster.url(database="latin"))
    assert (refused.returncode, "needs a UTF8 database" in refused.stderr) == (1, True)


def test_a_newer_schema_is_refused(db):
    db.rows("insert into gateledger_private.schema_versions values (999)")
    assert "newer than this release" in db.cli("db", "install").stderr
    assert "Upgrade gateledger" in gateledger("serve", "--port", "0", "--database-url", db.owner_url).stderr


def test_serve_says_when_an_install_is_due(empty):
    assert "gateledger db install" in gateledger("serve", "--port", "0", "--database-url", empty()).stderr


@pytest.mark.parametrize("options", [[], ["--no-acl"]])
def test_dump_and_restore(db, empty, pg, options):
    db.note(db.record({"n": 1, "r": "cart_total.py"}))
    restored = Db(empty())
    with restored.connection:
        pg("psql", "-Xq", "-v", "ON_ERROR_STOP=1", restored.url, input=pg("pg_dump", *options, db.owner_url))
        if options:
            with pytest.raises(Problem, match="db install"):
                check.require_current(restored.agents_url)
            installer.install(restored.url)
        check.require_current(restored.agents_url)
        question = """select gateledger.search_decisions('{"query": "total.py"}')"""
        assert restored.value(question) == db.value(question)
        assert restored.record({}) == 2
        with pytest.raises(psycopg.Error, match="append-only"):
            restored.rows("delete from gateledger_private.gate_decisions")


def test_weakened_guards_are_noticed_and_reasserted(db):
    db.rows("alter table gateledger_private.gate_decisions enable trigger gate_decisions_append_only")
    db.rows("grant insert on gateledger.notes to gateledger_recorder")
    with pytest.raises(Problem, match=r"(?s)missing: trigger gate_decisions_append_only.*unexpected: INSERT"):
        check.require_current(db.agents_url)
    installer.install(db.owner_url)
    assert check.require_current(db.agents_url).weakened == []


@pytest.mark.parametrize("table", ["gate_decisions", "gate_decision_feedbacks"])
def test_replica_mode_does_not_lift_the_guards(db, table):
    db.note(db.record({}))
    db.rows("set session_replication_role = replica")
    for statement in ("delete from {}", "update {} set recorded_at = now()", "truncate {} cascade"):
        with pytest.raises(psycopg.Error, match="append-only"):
            db.rows(statement.format(f"gateledger_private.{table}"))


def test_only_agents_refuses_a_login_that_can_do_more(db):
    assert check.require_current(db.agents_url).beyond_agents == []
    db.rows(
        "create role two_hats login noinherit in role gateledger_human;"
        " grant usage on schema gateledger, gateledger_app to two_hats"
    )
    db.rows("grant execute on function gateledger_app.install_status, gateledger.health to two_hats")
    for url in (db.owner_url, db.people_url, db.url, make_conninfo(db.url, user="two_hats")):
        assert check.require_current(url).beyond_agents
    refused = gateledger("serve", "--port", "0", "--only", "agents", "--database-url", db.owner_url)
    assert "more than agents may have" in refused.stderr


def test_serve_refuses_a_login_that_cannot_do_its_halfs_work(db):
    for url, says in [(db.agents_url, "serve --only agents"), (db.people_url, "serve --only people")]:
        assert says in gateledger("serve", "--port", "0", "--database-url", url).stderr


def test_a_wrong_database_url_is_explained(db, empty):
    for url, says in [(empty(), "db install"), (db.agents_url, "gateledger_admin"), ("http://a", "postgresql://")]:
        assert says in gateledger("key", "list", "--database-url", url).stderr


def test_default_privileges_and_stray_grants_give_agents_nothing(empty):
    db = Db(empty())
    with db.connection:
        db.rows("alter default privileges grant execute on functions to gateledger_agents")
        db.rows("alter default privileges grant all on tables to gateledger_agents")
        installer.install(db.url)
        assert check.require_current(db.agents_url).beyond_agents == []
        db.rows("grant execute on function gateledger.apply_policy to gateledger_agents")
        assert check.require_current(db.agents_url).beyond_agents == ["gateledger_agents"]


def test_an_install_under_traffic_kills_no_request(db):
    def work(connection):
        with connection:
            while not installing.done():
                connection.execute("select gateledger.record_decision('pr', 'shop', '{}')")
                connection.execute("select gateledger.search_decisions()")

    with ThreadPoolExecutor() as pool:
        installing = pool.submit(lambda: [installer.install(db.owner_url) for _ in range(3)])
        list(pool.map(work, [db.connect(db.agents_url) for _ in range(2)]))
        assert len(installing.result()) == 3


@pytest.mark.slow
def test_diff_shows_drift(db):
    db.rows("drop index gateledger_private.gate_decisions_corrects")
    drifted = db.cli("db", "diff")
    assert (drifted.returncode, "CREATE INDEX gate_decisions_corrects" in drifted.stdout) == (1, True)


def test_diff_says_how_to_get_a_scratch_database(db):
    with pytest.raises(Problem, match=f'alter role "{instance.AGENTS}" createdb'), diff.scratch_database(db.agents_url):
        pass
