"""A trial of the next schema version, with the changes that are hardest to make."""

import json
import re
import shutil

import pytest

from gateledger.embedded import instance
from gateledger.problem import Problem
from gateledger.schema import diff, installer, script
from scripts.new_migration import draft
from support.database import schema_dump
from support.released import released

pytestmark = pytest.mark.slow


def change(file, pattern, replacement):
    text, count = re.subn(pattern, replacement, file.read_text(), count=1, flags=re.DOTALL)
    assert count, f"{file.name} has changed"
    file.write_text(text)


@pytest.fixture(scope="module")
def next_version(cluster, tmp_path_factory):
    """Its folder with a drafted migration, and a fresh install of it."""
    later = shutil.copytree(script.DB, tmp_path_factory.mktemp("next") / "db")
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
    with diff.scratch_database(cluster.url(instance.OWNER)) as fresh:
        installer.install(fresh, later)
        yield later, fresh


@pytest.fixture
def db(postgres):
    with postgres(instance.OWNER) as db:
        yield db


@pytest.mark.parametrize("by_psql", [False, True])
def test_new_arguments_a_new_sealed_column_and_a_backfill(db, pg, next_version, by_psql):
    later, fresh = next_version
    mine = "create view mine as select gateledger.search_decisions(), (select count(*) from gateledger.verify())"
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
    assert [(note["v"], note["fields"].get("mood")) for note in notes] == [(1, None), (3, "glad")]
    assert db.rows("select * from gateledger.verify(%s)", checkpoint) == []

    db.rows("drop view mine, my_log; drop table filled")
    assert schema_dump(pg, db.url) == schema_dump(pg, fresh)


@released(1)
def test_a_failed_migration_gives_the_message_with_its_file_and_line(unfilled, tmp_path):
    later = shutil.copytree(script.DB, tmp_path / "db")
    (later / "migrations/0002/backfill.sql").write_text("select 1;\n\n-- Why.\nalter table public.absent add a int;\n")
    with pytest.raises(Problem, match=r'db/migrations/0002/backfill.sql, line 4.*\nrelation "public.absent" does not'):
        installer.install(unfilled.url, later)


def test_an_upgrade_drops_nothing_that_a_user_built_on_private_code(unfilled):
    unfilled.rows("create view mine as select gateledger_private.utc(now())")
    with pytest.raises(Problem, match=r"view public.mine depends on function") as refused:
        installer.install(unfilled.url)
    assert "CASCADE" not in str(refused.value)
    assert unfilled.value("select utc from mine")
