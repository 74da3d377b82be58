"""gateledger in somebody else's database."""

import re
import subprocess

import psycopg
import pytest

from gateledger.schema import installer, script
from support.approvals import review
from support.database import ROOT, Db, run, schema_dump
from support.drills import opened, own_cluster
from support.released import released
from support.servers import ServeProcess, eventually

pytest_plugins = ["support.browser"]

ANOTHER_TEAM = """
create extension if not exists pg_trgm; create extension if not exists pgcrypto;
create schema shop; create table shop.items as select digest('a', 'sha256')::text as name;
create index by_name on shop.items using gin (name gin_trgm_ops)
"""


@pytest.mark.slow
def test_every_grantee_is_reported_and_kept(db):
    db.rows("grant execute on function gateledger.apply_policy to pg_monitor")
    db.rows("grant insert on gateledger.notes to pg_monitor")
    db.rows("grant update (verdict) on gateledger_private.gate_decision_feedbacks to pg_monitor")
    installed, compared = db.cli("db", "install"), db.cli("db", "diff")
    assert (installed.returncode, compared.returncode) == (0, 1)
    for grant in ("EXECUTE on function gateledger.apply_policy", "INSERT on gateledger.notes", "feedbacks (verdict)"):
        assert f"{grant} to pg_monitor" in installed.stderr
        assert f"{grant} to pg_monitor" in compared.stdout


@pytest.mark.parametrize("upgraded", [False, True])
def test_another_teams_migration_finds_the_extensions(cluster, empty, release, upgraded):
    url = empty()
    if upgraded:
        release.install(url)
    installer.install(url)
    name = psycopg.conninfo.conninfo_to_dict(url)["dbname"]
    with cluster.connect(name) as connection:
        connection.execute(f"grant create on database {name} to pg_monitor; set role pg_monitor")
        connection.execute(ANOTHER_TEAM)
        assert connection.execute("select count(*) from shop.items where name % name").fetchall() == [(1,)]


@released(1)
def test_an_extension_that_others_already_use_stays_where_the_release_put_it(empty, release):
    db = Db(empty())
    with db.connection:
        release.install(db.url)
        db.rows(
            "create table items (name text); create index on items using gin (name gateledger_extensions.gin_trgm_ops)"
        )
        (warning,) = installer.install(db.url)
        assert "alter extension pg_trgm set schema public" in warning
        assert [db.record({"r": "cart"})] == db.search(query="art")


@pytest.mark.slow
def test_the_extensions_schema_can_be_chosen(empty):
    db = Db(empty())
    with db.connection:
        assert db.cli("db", "install", "--extensions-schema", "Add ons").returncode == 0
        places = "select distinct extnamespace::regnamespace::text from pg_extension where extname <> 'plpgsql'"
        assert db.rows(places) == [('"Add ons"',)]
        assert db.cli("db", "diff").stdout == "-- No differences.\n"


def test_uninstall_asks_first_and_takes_nothing_of_others(db, cluster):
    def uninstall(answer):
        command = [cluster.bin / "psql", "-Xq", "-f", script.DB / "uninstall.sql", db.owner_url]
        return subprocess.run(command, input=answer, capture_output=True, text=True, start_new_session=True)

    name = db.connection.info.dbname
    db.record({})
    db.rows(ANOTHER_TEAM)
    assert all("nothing was removed" in uninstall(answer).stderr for answer in ("\n", "yes\n"))
    for made, dropped in [
        ("create view mine as select id from gateledger.decisions", "drop view mine"),
        ("create table mine (id bigint references gateledger_private.gate_decisions)", "drop table mine"),
        ("create table mine (s text default gateledger.normalize_surface('a'))", "drop table mine"),
        ("create table mine (d gateledger.decisions)", "drop table mine"),
        ("create function mine() returns jsonb return gateledger.health()", "drop function mine"),
    ]:
        db.rows(made)
        assert re.search(r"(?s)outside gateledger depend on it.*mine", uninstall(name).stderr)
        db.rows(dropped)
    assert uninstall(name).returncode == 0
    assert db.rows("select nspname from pg_namespace where nspname like 'gateledger%'") == []
    assert db.value("select to_regclass('shop.by_name')::text") == "shop.by_name"


def test_plain_sql_runs_through_a_driver_and_leaves_its_transaction_as_it_was(db, empty, pg):
    plain, by_tool = run("db", "sql", "--plain").stdout, empty()
    with psycopg.connect(by_tool) as connection:
        connection.execute("create table tool_versions (n integer)")
        connection.execute(plain)
        connection.execute("drop table tool_versions")
    assert schema_dump(pg, by_tool) == schema_dump(pg, db.url)
    with psycopg.connect(by_tool) as connection, pytest.raises(psycopg.Error, match="starts from schema version 0"):
        connection.execute(plain)


def test_a_publication_of_all_tables_breaks_nothing(db, person):
    db.rows("create publication everything for all tables")
    for number in range(20):
        db.record({"title": f"entry {number}"})
    assert person.post("/login", data={"name": "second", "password": "a wrong guess"}).status_code == 401
    assert db.cli("import", ROOT / "examples" / "archive", "--dry-run").returncode == 0
    db.rows("select gateledger.rebuild_search()")
    assert len(db.search(query="entry")) == 20


@pytest.mark.slow
def test_the_recipe_for_a_logical_subscriber():
    page = (ROOT / "docs" / "operations.md").read_text()
    publish, subscribe = re.findall(r"(?ms)^```sql\n(-- On the (?:publisher|subscriber).*?)^```", page)
    with own_cluster() as source, own_cluster() as copy:
        with source.connect() as connection:
            connection.execute("alter system set wal_level = logical")
        source.stop()
        source.start()
        with opened(source) as publisher, opened(copy) as subscriber:
            record = "select gateledger.record_decision('pr', 'shop', jsonb_build_object('r', 'file_' || n))"
            publisher.rows(f"{record} from generate_series(1, 40) n")
            publisher.rows(publish)
            for statement in re.sub(r"connection '.*'", f"connection '{publisher.url}'", subscribe).split(";\n")[:-1]:
                subscriber.connection.execute(statement)
            eventually(lambda: subscriber.rows("select distinct srsubstate::text from pg_subscription_rel") == [("r",)])
            publisher.rows(f"{record} from generate_series(41, 50) n; select gateledger.run_maintenance()")
            eventually(lambda: subscriber.value("select count(*) from gateledger.decisions") == 50)
            assert subscriber.search(query="file_4") == publisher.search(query="file_4") != []

            thread_id = publisher.value("select gateledger.request_decision('t', 'pay', 'Pay') ->> 'thread_id'")
            review(publisher, thread_id, "reject", "Not the quokka")
            publisher.rows("select gateledger.run_maintenance()")
            eventually(lambda: subscriber.search(gate="tool_call", query="quokka"))
            publisher.rows("select gateledger.erase('Pasted', task_id => 't')")
            eventually(lambda: subscriber.rows("select 1 from gateledger.decisions where title = '[erased]'"))
            assert subscriber.rows("select word from gateledger_private.vocabulary where word = 'quokka'") == []


@pytest.mark.slow
def test_serve_starts_beside_a_long_reader_and_mends_a_weakened_guard():
    with own_cluster() as cluster, opened(cluster) as db:
        with db.connection.transaction():
            db.rows("select count(*) from gateledger.decisions")
            ServeProcess("--data-dir", cluster.data_dir).stop()
        db.rows("alter table gateledger_private.reviews disable trigger reviews_append_only")
        ServeProcess("--data-dir", cluster.data_dir).stop()
        assert db.value("select weakened from gateledger_app.install_status()") == []
