"""Two people who change the admins at once."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from support.browser import session
from support.servers import eventually


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ("gateledger.set_admin(%s, false)", "is the only admin"),
        ("gateledger_app.manage_person('disable', %s, null)", "Nobody is signed in"),
    ],
)
def test_two_admins_cannot_remove_each_other(db, change, refusal):
    ann, bob = session(db, "ann", admin=True), session(db, "bob", admin=True)
    with ThreadPoolExecutor() as pool, db.connect(autocommit=False) as second, db.connect(autocommit=False) as first:
        first.execute("select gateledger_app.viewer(%s)", [ann])
        second.execute("select gateledger_app.viewer(%s)", [bob])
        first.execute(f"select {change}", ["bob"])
        late = pool.submit(second.execute, f"select {change}", ["ann"])
        eventually(lambda: late.done() or db.value("select pg_blocking_pids(%s)", second.info.backend_pid))
        first.commit()
        with pytest.raises(psycopg.Error, match=refusal):
            late.result()
    assert db.rows("select name from gateledger.people where admin and status <> 'disabled'") == [("ann",)]
