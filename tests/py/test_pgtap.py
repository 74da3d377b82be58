"""Runs tests/sql, and shows that the runner can fail."""

import os
import subprocess
import sys

import pytest

from support import tap
from support.database import ROOT

FILES = [str(path.relative_to(tap.TESTS)) for path in sorted(tap.TESTS.rglob("*.sql")) if path.parent.name != "helpers"]


@pytest.fixture(scope="module")
def connection(postgres):
    with postgres() as db:
        tap.load(db.connection)
        yield db.connection


@pytest.mark.parametrize("file", FILES)
def test_sql(connection, file):
    tap.run(connection, (tap.TESTS / file).read_text())


@pytest.mark.parametrize(
    "sql",
    [
        "select plan(1); select is(1, 2)",
        "select plan(2); select pass()",
        "select plan(1); select pass(); select pass()",
        "select 1",
    ],
)
def test_a_failed_assertion_or_a_wrong_plan_fails(connection, sql):
    with pytest.raises(AssertionError):
        tap.run(connection, sql)


def test_a_missing_database_fails_the_run(tmp_path):
    environment = {**os.environ, "GATELEDGER_TEST_DATABASE_URL": f"postgresql:///absent?host={tmp_path}"}
    command = [sys.executable, "-m", "pytest", "-x", "-p", "no:cacheprovider", f"{__file__}::test_sql"]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert "OperationalError" in done.stdout
