"""A trial of the next schema version, with the changes that are hardest to make."""

import json
import re
import shutil

import pytest

from gateledger.problem import Problem
from gateledger.schema import installer, script
from scripts.new_migration import draft
from support.database import Db, schema_dump
from support.released import released

pytestmark = pytest.mark.slow


@pytest.fixture
def later(tmp_path):
    return shutil.copytree(script.DB, tmp_path / "db")


def change(file, pattern, replacement):
    text, count = re.subn(pattern, replacement, file.read_text(), count=1, flags=re.DOTALL)
    assert count, f"{file.name} has changed"
    file.write_text(text)


@pytest.mark.parametrize("by_psql", [False, True])
def test_new_arguments_a_new_sealed_column_and_a_backfill(cluster, empty, pg, later, by_psql):
    for name in ("request_decision", "search_decisions", "verify", "leaf"):
        (file,) = [
            file for file in later.glob("functions/*/*") if re.search(rf"function \w+\.{name}\(", file.read_text())
        ]
        change(file, rf"(function \w+\.{name}\(.*?)\s*\)\nreturns", r"\1, trial text default null)\nreturns")
    change(
        later / "tables" / "ledger.sql",
        r"\n  constraint gate_decision_feedbacks_signed",
        r" mood text,\g<0>",
    )
    notes = r"null::jsonb(\nfrom gateledger_private.gate_decision_feedbacks)"
    change(later / "views" / "leaves.sql", notes, r"jsonb_build_object('mood', mood)\1")
    migration = draft(script.DB, later, cluster.url())
    with (migration / "backfill.sql").open("a") as backfill:
        backfill.write("create table public.filled as select gateledger.search_decisions(trial => 'new') as found;\n")

    mine = "create view mine as select gateledger.search_decisions(), (select count(*) from gateledger.verify())"
    db, fresh = Db(empty()), empty()
    with db.connection:
        installer.install(db.url)
        db.note(kept := db.record({"title": "from before"}))
        db.rows(mine)
        db.rows("create view my_log as select leaf from gateledger.sealed_log order by leaf_index")
        checkpoint = db.value("select gateledger.checkpoint()")
        before = db.rows("select * from mine"), db.rows("select * from my_log")

        with pytest.raises(Problem, match=r"view public.mine depends on function gateledger\."):
            installer.install(db.url, later)
        db.rows("drop view mine")
        for _ in range(2):
            pg("psql", "-Xq", "-f", later / "install.sql", db.url) if by_psql else installer.install(db.url, later)
        db.rows(mine)

        assert (db.rows("select * from mine"), db.rows("select * from my_log")) == before
        assert db.value("select found #> '{gate_decisions,0,id}' from filled") == kept
        db.rows(
            "insert into gateledger_private.gate_decision_feedbacks (gate_decision_id, verdict, channel, mood)"
            " values (1, 'right', 'imported', 'glad'); select gateledger.checkpoint()"
        )
        notes = [json.loads(leaf) for (leaf,) in db.rows("select leaf from my_log") if '"kind": "note"' in leaf]
        assert [(note["v"], note["fields"].get("mood")) for note in notes] == [(1, None), (2, "glad")]
        assert db.rows("select * from gateledger.verify(%s)", checkpoint) == []

        db.rows("drop view mine, my_log; drop table filled")
    installer.install(fresh, later)
    assert schema_dump(pg, db.url) == schema_dump(pg, fresh)


@released(1)
def test_a_failed_migration_gives_the_message_with_its_file_and_line(empty, release, later):
    release.install(url := empty())
    (later / "migrations/0002/backfill.sql").write_text("select 1;\n\n-- Why.\nalter table public.absent add a int;\n")
    with pytest.raises(Problem, match=r'db/migrations/0002/backfill.sql, line 4.*\nrelation "public.absent" does not'):
        installer.install(url, later)


def test_an_upgrade_drops_nothing_that_a_user_built_on_private_code(empty, release):
    db = Db(empty())
    with db.connection:
        release.install(db.url)
        db.rows("create view mine as select gateledger_private.utc(now())")
        with pytest.raises(Problem, match=r"view public.mine depends on function") as refused:
            installer.install(db.url)
        assert "CASCADE" not in str(refused.value)
        assert db.value("select utc from mine")
