"""Runs tests/sql under pg_prove and under "make test-sql", and shows that the latter can fail."""

import os
import subprocess

import pytest

from support.database import ROOT


@pytest.fixture
def environment(cluster):
    return os.environ | {"DATABASE_URL": cluster.url(), "PATH": f"{cluster.bin}:{os.environ['PATH']}"}


def run(*command, environment):
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.slow
def test_every_file_passes_under_pg_prove(db, environment):
    db.rows("create schema pgtap; grant usage on schema pgtap to public; set search_path = pgtap")
    db.rows((ROOT / ".tools" / "pgtap.sql").read_text())
    info = db.connection.info
    login = {"PGHOST": info.host, "PGPORT": str(info.port), "PGUSER": info.user, "PGDATABASE": info.dbname}
    status, output = run("pg_prove", "--ext", ".sql", "--recurse", "tests/sql", environment=environment | login)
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
