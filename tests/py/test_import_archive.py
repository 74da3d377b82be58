"""Whole archives: the move from files, kills, races and dry runs."""

import json
import random
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice

import psycopg
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench import archive
from gateledger.importer.run import Import
from support.archives import SHOP, contents, counts, import_json, rating, run_import
from support.database import GATELEDGER
from support.servers import eventually


@pytest.mark.slow
def test_the_move_from_files(db, tmp_path):
    files = archive.archive()
    archive.write(tmp_path, files)
    assert len(files) == 19
    assert counts(import_json(db, tmp_path)) == {"entries_seen": 1469, "imported": 1469, "feedback_imported": 8}
    ordinals = Counter(key.rpartition("#")[2] for key, *_ in contents(db))
    assert (ordinals["2"], ordinals["2"] + ordinals["3"]) == (52, 59)

    before = contents(db)
    assert counts(run_import(db, tmp_path)) == {"entries_seen": 1469, "already_present": 1469}
    assert contents(db) == before

    # The gates append 52 more. They also record two live: a rating, and its re-rate a day later.
    pins = {}
    for number, name in enumerate(islice(cycle(list(files)[:13]), 50), 9000):
        gate, surface = name.lower().removesuffix("_ledger.json").split("_gate_")
        url = f"https://git.example.com/late/{number}"
        files[name].append({gate.partition("_")[0]: url, "decided_at": "2026-09-02", "decision": "hold"})
        pins.setdefault(name, {})[f"{gate}|{surface}|{url}|2026-09-02#1"] = "hold"
    files[SHOP] += [rating(1), rating(1, decision="auto-merge")]
    db.record(rating(1))
    db.record(rating(1, decided_at="2026-03-05", decision="correction"), surface="elsewhere")
    archive.write(tmp_path, files)

    # Each way is tried from the same start.
    rows = []
    db.connection.isolation_level = psycopg.IsolationLevel.READ_COMMITTED
    for options in ({}, {"pins": json.dumps(pins)}):
        with db.connection.transaction(force_rollback=True):
            report = Import(db.connection, str(tmp_path), **options).run()
            rows.append(contents(db))
        assert (report["status"], report["imported"]) == ("completed", 50)
        assert report["recorded_live"] == (0 if options else 2)
        assert sum(file["status"] == "read" for file in report["per_file"].values()) == 13
    assert list(report["entries"].values()) == ["imported"] * 50
    assert rows[0] == rows[1]
    assert len(rows[0]) == 1469 + 2 + 50


@pytest.fixture(scope="module")
def small(postgres, tmp_path_factory):
    """An archive, and the rows of one clean run over it."""
    folder = tmp_path_factory.mktemp("archive")
    archive.write(folder, archive.archive(0.25))
    with postgres() as db:
        assert counts(run_import(db, folder)) == {"entries_seen": 367, "imported": 367, "feedback_imported": 2}
        return folder, contents(db)


@pytest.mark.slow
def test_kills_at_random_points(db, small):
    folder, clean = small
    # The server too drops its work, as it would if it were the one killed.
    db.rows(f"alter database {db.connection.info.dbname} set client_connection_check_interval = 1")
    ids_taken = "select last_value from gateledger_private.gate_decisions_id_seq"
    rng = random.Random(1)
    for _ in range(5):
        point = db.value(ids_taken) + rng.randint(5, 50)
        process = subprocess.Popen([GATELEDGER, "import", folder, "--database-url", db.owner_url])
        eventually(lambda point=point: db.value(ids_taken) >= point)
        process.kill()
        process.wait()
    assert 0 < len(contents(db)) < len(clean)
    assert db.value("select count(*) from gateledger.imports where status = 'unfinished'") == 5

    report = run_import(db, folder)
    assert {file["status"] for file in report["per_file"].values()} == {"unchanged", "read"}
    assert contents(db) == clean


def test_importers_at_once(db, small):
    folder, clean = small
    db.rows(f"alter database {db.connection.info.dbname} set default_transaction_isolation = 'repeatable read'")
    with ThreadPoolExecutor() as pool:
        # Unlike options keep the cursor from hiding one importer's files from another.
        reports = list(pool.map(lambda live: run_import(db, folder, include_recorded_live=live), [False, True, False]))
    assert [report["status"] for report in reports] == ["completed"] * 3
    assert sum(report["imported"] for report in reports) == 367
    assert contents(db) == clean


def test_a_stale_snapshot_is_refused(db):
    db.rows("set default_transaction_isolation = 'repeatable read'")
    with pytest.raises(psycopg.Error, match="cannot run under repeatable read"):
        db.rows("select gateledger.import_file(gateledger.start_import('x'), %s, '[{}]')", SHOP)


def test_a_dry_run_leaves_every_table_and_sequence_as_it_was(db, small):
    def state():
        tables = db.rows("select schemaname || '.' || tablename from pg_tables where schemaname = 'gateledger_private'")
        return db.rows("select * from pg_sequences"), [db.value(f"select count(*) from {table}") for (table,) in tables]

    before = state()
    assert counts(import_json(db, small[0], "--dry-run"))["imported"] == 367
    assert state() == before


ENTRIES = st.builds(
    lambda number, title, notes: rating(number, title=title, human_feedback=notes),
    st.integers(1, 3),
    st.sampled_from(["a", "b", "c", "\0"]),
    st.lists(st.sampled_from(["x", "y"]), max_size=1),
)
NAMES = [SHOP, SHOP.lower(), "PR_MERGE_GATE_DOCS_LEDGER.json"]


def test_however_files_change_a_dry_run_foretells_the_run_and_nothing_goes_in_twice(db, tmp_path_factory):
    db.record(rating(3))
    db.connection.isolation_level = psycopg.IsolationLevel.READ_COMMITTED

    @settings(max_examples=40)
    @given(st.lists(st.fixed_dictionaries({name: st.lists(ENTRIES, max_size=5) for name in NAMES}), max_size=3))
    def check(versions):
        most = Counter()
        with db.connection.transaction(force_rollback=True):
            for files in versions:
                folder = tmp_path_factory.mktemp("version")
                archive.write(folder, files)
                dry, real = (Import(db.connection, str(folder), dry_run=dry).run() for dry in (True, False))
                assert [counts(file) for file in dry["per_file"].values()] == [
                    counts(file) for file in real["per_file"].values()
                ]
                for name, entries in files.items():
                    most |= Counter((name.lower().split("_")[3], entry["pr"], entry["title"]) for entry in entries)
            rows = db.rows(
                "select surface, artifact_url, title from gateledger.decisions where recorded_via = 'import'"
            )
            assert Counter(rows) <= most
            assert not db.rows("select 1 from gateledger.notes group by decision_id, note having count(*) > 1")

    check()
