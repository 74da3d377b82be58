"""The sealed log under concurrency and through the command line, checked against another RFC 9162 library."""

import gzip
import json
import os
import random
import subprocess
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest
from psycopg.conninfo import make_conninfo
from pymerkle import InmemoryTree

from gateledger.audit.tree import Tree
from support.database import GATELEDGER, gateledger, run

RECORD = "select gateledger.record_decision('pr_merge', 'shop', '{}')"


@pytest.fixture
def admin(db):
    """The URL of a login that has the admin role and owns nothing."""
    login = f"admin_{db.connection.info.dbname}"
    db.rows(f"create role {login} login in role gateledger_admin")
    yield make_conninfo(db.url, user=login)
    db.rows(f"drop role {login}")


def independent_root(leaves):
    return InmemoryTree.init_from_entries(leaves, algorithm="sha256").get_root().hex()


def test_roots_equal_those_of_an_independent_library(db):
    leaves, ours = [], Tree()
    for size in range(70):
        checkpoint = db.value("select gateledger.checkpoint()")
        assert checkpoint == {"size": size, "root": independent_root(leaves)}
        assert ours.root() == checkpoint["root"]
        db.record({"title": f"é {size}"})
        db.value("select gateledger_private.seal_pending()")
        leaves.append(db.value("select leaf from gateledger.sealed_log where leaf_index = %s", size).encode())
        ours.append(leaves[-1])


def test_every_committed_row_is_sealed_once_under_eight_writers(db):
    done = threading.Event()

    def write(seed):
        choose, committed = random.Random(seed), 0
        with db.connect(db.agents_url, autocommit=False) as connection:
            for _ in range(30):
                connection.execute(RECORD)
                connection.execute("select pg_sleep(%s)", [choose.choice([0, 0, 0.03])])
                keep = choose.random() < 0.7
                connection.commit() if keep else connection.rollback()
                committed += keep
        return committed

    def repeat(query):
        with db.connect() as connection:
            results = []
            while not done.wait(0.005):
                results += connection.execute(query).fetchall()
            return results

    with ThreadPoolExecutor(12) as pool:
        sealers = [pool.submit(repeat, "select gateledger_private.seal_pending()") for _ in range(2)]
        checkpoints = pool.submit(repeat, "select gateledger.checkpoint()")
        findings = pool.submit(repeat, "select * from gateledger.verify()")
        try:
            committed = sum(pool.map(write, range(8)))
        finally:
            done.set()

    assert all(sealer.result() for sealer in sealers)
    assert findings.result() == []
    assert db.value("select gateledger.checkpoint()")["size"] == committed
    assert db.rows("select id from gateledger.sealed_log order by 1") == db.rows(
        "select id from gateledger.decisions order by 1"
    )
    saved = json.dumps([checkpoint for (checkpoint,) in checkpoints.result()])
    assert db.rows("select * from gateledger.verify(%s)", saved) == []


def test_nobody_waits_for_the_sealer_and_a_late_commit_is_sealed(db):
    db.rows("set lock_timeout = '5s'")
    with db.connect(autocommit=False) as late, db.connect(autocommit=False) as sealer:
        late.execute(RECORD)
        second = db.record({})
        assert sealer.execute("select gateledger_private.seal_pending()").fetchall() == [(1,)]
        third = db.record({})
        assert db.value("select gateledger_private.seal_pending()") == 0
    assert db.value("select gateledger_private.seal_pending()") == 2
    assert db.rows("select id from gateledger.sealed_log order by leaf_index") == [(second,), (second - 1,), (third,)]


def test_an_admin_finds_an_edit_and_then_its_cover_up(db, admin, tmp_path):
    saved, earlier = tmp_path / "checkpoints.jsonl", tmp_path / "earlier.jsonl"
    db.rows("select gateledger.record_decision('pr_merge', 'shop', '{}', writing_session_id => 'one')")
    edited = db.record({"decision": "hold"})
    db.note(edited)
    assert "not yet sealed: 3 rows" in run("verify", "--database-url", admin).output
    saved.write_text(run("checkpoint", "--database-url", admin).stdout)
    assert list(json.loads(saved.read_text())) == ["size", "root"]

    db.rows("select gateledger.delete_session('one'), gateledger.checkpoint()")
    run("export", "-o", earlier, "--database-url", admin)
    elsewhere = {**os.environ, "PGTZ": "Pacific/Chatham", "PGDATESTYLE": "SQL, DMY", "PGCLIENTENCODING": "LATIN1"}
    passed = gateledger("verify", "--checkpoint", saved, "--database-url", admin, env=elsewhere)
    assert "not yet sealed: 1 row" in passed.stdout  # The record of the export.
    assert (passed.returncode, passed.stdout.splitlines()[1]) == (0, "OK: 4 sealed rows, and no differences.")

    db.rows("select gateledger.checkpoint()")
    db.rows("alter table gateledger_private.gate_decisions disable trigger user")
    db.rows("update gateledger_private.gate_decisions set decision = 'merge' where id = %s", edited)
    failed = run("verify", "--database-url", admin)
    assert failed.exit_code == 1
    assert failed.stdout.startswith(f"decision {edited} no longer matches its seal.\nFAILED: 1 difference.")
    assert "cannot locate" not in run("verify", "--checkpoint", saved, "--database-url", admin).stdout

    db.rows("""
        alter table gateledger_private.seals disable trigger user;
        with old as (delete from gateledger_private.seals returning *)
        insert into gateledger_private.seal_queue (kind, row_id) select kind, row_id from old order by leaf_index;
        update gateledger_private.seal_head set size = 0, peaks = '{}';
        select gateledger.checkpoint(), gateledger.rebuild_search()
    """)
    blind = run("verify", "--database-url", admin)
    assert (blind.exit_code, "cannot detect an edit that also rewrote the seals" in blind.stdout) == (0, True)
    caught = run("verify", "--checkpoint", saved, "--database-url", admin)
    assert (caught.exit_code, "cannot locate" in caught.stdout) == (1, True)
    now = run("export", "--database-url", admin).stdout.splitlines()
    differing = map(json.loads, set(now) - set(earlier.read_text().splitlines()))
    assert [leaf["id"] for leaf in differing if leaf["kind"] != "admin_event"] == [edited]


@pytest.fixture(scope="module")
def exported(postgres):
    """An export of three rows, and the checkpoints of its first two and of all."""
    with postgres() as db:
        db.record('{"title": "été\\u2028😀\\u0085\\r\\n", "n": 0.1000000000000000000001}')
        db.note(db.record({"decision": "hold"}, surface="api"), note="C:\\tmp")
        three = db.cli("checkpoint").stdout
        export = run("export", "--database-url", db.owner_url).stdout_bytes
    lines = export.splitlines()
    assert json.loads(three) == {"size": 3, "root": independent_root(lines)}
    assert b"0.1000000000000000000001" in lines[0]
    return export.decode(), json.dumps({"size": 2, "root": independent_root(lines[:2])}) + "\n", three


@pytest.fixture
def offline(tmp_path):
    def verify(export, checkpoint):
        for name, content in (("export", export), ("checkpoint", checkpoint)):
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        unused = tmp_path / "data"
        done = run(
            "verify", "--export", tmp_path / "export", "--checkpoint", tmp_path / "checkpoint", "--data-dir", unused
        )
        assert not unused.exists()
        return done.exit_code, done.output

    return verify


@pytest.mark.parametrize(
    "save",
    [
        str,
        str.rstrip,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\n" + text.replace("\n", " \n\n"),
    ],
)
def test_files_are_read_as_people_save_them(exported, offline, save):
    export, two, three = exported
    pretty = json.dumps(json.loads(three), indent=2)
    for checkpoints in (three, two + three, pretty + two, f"[{three}, {two}]"):
        assert offline(save(export), save(checkpoints)) == (
            0,
            "OK: 3 sealed rows, and no differences.\nErased: 0 rows.\n",
        )


def test_an_export_that_differs_fails(exported, offline):
    export, two, three = exported
    first, second, third = (f"{line}\n" for line in export.split("\n")[:3])
    assert offline(export, two)[1].endswith("covers the first 2, and says nothing of the 1 after.\n")
    for changed, said in [
        (export.replace('"hold"', '"merge"'), "do not have the checkpoint's root"),
        (second + first + third, "do not have the checkpoint's root"),
        (first + second, "has only 2"),
        ("", "has only 0"),
        (first + second + '{"v": 1, "id": 1, "kind": "note", "fields": null}', "note 1 had been removed"),
        (export[:-9], "Line 3 of"),
        (first + json.dumps(json.loads(second), separators=(",", ":")), "reformatted"),
        (gzip.compress(export.encode(), mtime=0), "compressed"),
    ]:
        status, output = offline(changed, three)
        assert (status, said in output) == (1, True), output


@pytest.mark.parametrize(
    ("checkpoint", "said"),
    [
        ("", "is empty"),
        ("[]", "is empty"),
        ('{"size": 3', "line 1 column 11, where it ends"),
        ("{“size”: 3}", "where it has '“size”"),
        (" checkpoint \n------------\n", "psql -Atc"),
        ('{"size": 3.5, "root": ""}', '"size" is missing or not'),
        ('{"size": 3, "root": "abc"}', '"root" is missing or not'),
        ('{"size": 3, "size": 0}', "given twice"),
        pytest.param("[" * 100_000, "not a checkpoint file", id="deep"),
        pytest.param(" " * (2**24 + 1), "too large", id="large"),
    ],
)
def test_a_bad_checkpoint_file_is_explained(exported, offline, checkpoint, said):
    status, output = offline(exported[0], checkpoint)
    assert (status, said in output) == (1, True), output


def test_an_export_needs_a_checkpoint(tmp_path):
    (tmp_path / "export").touch()
    assert "Give --checkpoint too" in run("verify", "--export", tmp_path / "export").output


def test_a_failed_export_leaves_the_older_file(db, tmp_path):
    (tmp_path / "export").write_text("older")
    assert run("export", "-o", tmp_path / "export", "--force", "--database-url", db.agents_url).exit_code == 1
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("export", "older")]


def test_export_and_its_check_stream(db, tmp_path):
    db.rows(
        "insert into gateledger_private.gate_decision_feedbacks (gate_decision_id, verdict, note, channel)"
        " select %s, 'right', repeat('x', 20000), 'imported' from generate_series(1, 1500)",
        db.record({}),
    )
    export, saved = tmp_path / "export.jsonl", tmp_path / "checkpoint.json"
    saved.write_text(run("checkpoint", "--database-url", db.owner_url).stdout)
    tracemalloc.start()
    try:
        assert run("export", "-o", export, "--database-url", db.owner_url).exit_code == 0
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < export.stat().st_size / 10

    with subprocess.Popen([GATELEDGER, "export", "--database-url", db.owner_url], stdout=subprocess.PIPE) as piped:
        checked = gateledger("verify", "--export", "-", "--checkpoint", saved, stdin=piped.stdout)
    assert checked.stdout.startswith("OK: 1502 sealed rows, and no differences.")  # The first export is one.
