"""Runs each file of tests/sql in a database of its own, and shows that "make test-sql" can fail."""

import os
import subprocess
from types import SimpleNamespace

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from pytest_postgresql import factories

from gateledger.schema import installer
from support.database import ROOT

FILES = sorted(ROOT.glob("tests/sql/**/*.sql"))


@pytest.fixture(scope="session")
def running_server(cluster):
    """The run's cluster, as pytest-postgresql wants to be told of a server."""
    login = conninfo_to_dict(cluster.url())
    return SimpleNamespace(
        host=login["host"],
        port=login["port"],
        user=login["user"],
        password=None,
        options="",
        maintenance_dbname="postgres",
        template_dbname="template0",
    )


def install(host, port, user, dbname, **_):
    url = make_conninfo(host=host, port=port, user=user, dbname=dbname)
    installer.install(url)
    with psycopg.connect(url) as connection:
        connection.execute("create schema pgtap; grant usage on schema pgtap to public; set search_path = pgtap")
        connection.execute((ROOT / ".tools" / "pgtap.sql").read_text())


tap_template = factories.postgresql_noproc(dbname="pgtap", depends_on="running_server", load=[install])
tap_database = factories.postgresql("tap_template")


@pytest.fixture
def environment(cluster):
    return os.environ | {"DATABASE_URL": cluster.url(), "PATH": f"{cluster.bin}:{os.environ['PATH']}"}


def run(*command, environment):
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize("file", FILES, ids=lambda file: str(file.relative_to(ROOT / "tests" / "sql")))
def test_file(file, tap_database, environment):
    info = tap_database.info
    login = {"PGHOST": info.host, "PGPORT": str(info.port), "PGUSER": info.user, "PGDATABASE": info.dbname}
    status, output = run("pg_prove", "--failures", "--comments", file, environment=environment | login)
    assert (status, "All tests successful" in output) == (0, True), output


def test_a_failed_assertion_an_error_or_a_wrong_plan_fails(environment, tmp_path):
    tests = {
        "right": "select plan(1); select pass();",
        "untrue": "select plan(1); select is(1, 2);",
        "short": "select plan(2); select pass();",
        "long": "select plan(1); select pass(); select pass();",
        "broken": "select plan(1); select pass(); select 1 / 0;",
        "empty": "select 1;",
    }
    for name, sql in tests.items():
        (tmp_path / name).write_text(f"\\i tests/sql/begin.psql\n{sql}")
    status, output = run("scripts/test_sql.sh", *(tmp_path / name for name in tests), environment=environment)
    assert (status, output.splitlines()[-1], f"{tmp_path}/right" in output) == (1, "1 passed, 5 failed", False)


def test_a_missing_database_fails_the_run(environment, tmp_path):
    status, output = run("scripts/test_sql.sh", environment=environment | {"DATABASE_URL": f"host={tmp_path}"})
    assert (status != 0, "passed" in output) == (True, False)
