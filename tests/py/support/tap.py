"""Runs a pgTAP file."""

from support.database import ROOT

TESTS = ROOT / "tests" / "sql"


def load(connection):
    """Put pgTAP and our helpers in the schema tap, where every role can use them."""
    connection.execute("create schema tap; grant usage on schema tap to public; set search_path = tap")
    connection.execute((ROOT / ".tools" / "pgtap.sql").read_text())
    for helpers in sorted(TESTS.glob("helpers/*.sql")):
        connection.execute(helpers.read_text())


def run(connection, sql):
    """Run a test in a transaction that is rolled back. It fails unless exactly its plan passes."""
    with connection.transaction(force_rollback=True):
        cursor = connection.execute(sql)
        cells = [cell for result in cursor.results() if result.description for row in result.fetchall() for cell in row]
    lines = [cell for cell in cells if isinstance(cell, str)]

    failed = [line for line in lines if line.startswith("not ok")]
    assert not failed, "\n".join(failed)
    passed = sum(line.startswith("ok ") for line in lines)
    plans = [line for line in lines if line.startswith("1..")]
    assert passed and plans == [f"1..{passed}"], f"the plan is {plans}, and {passed} assertions ran"
