"""Rows that a release sealed are erased behind stubs, and a stub can hide nothing else."""

import json
from hashlib import sha256

import pytest

from gateledger.schema import installer
from support.database import run
from support.released import released

pytestmark = pytest.mark.slow


@pytest.fixture
def upgraded(copy_of_release, release):
    with copy_of_release() as db:
        db.made = release.fill(db.url)
        db.rows("select gateledger.request_decision('late', 'issue_refund', 'Not sealed, okapi-pudding')")
        installer.install(db.owner_url)
        yield db


@pytest.fixture
def offline(tmp_path):
    def verify(lines, checkpoint):
        (tmp_path / "export").write_text("\n".join(lines))
        (tmp_path / "checkpoint").write_text(json.dumps(checkpoint))
        return run("verify", "--export", tmp_path / "export", "--checkpoint", tmp_path / "checkpoint").output

    return verify


def exported(db):
    return db.cli("export").stdout.split("\n")


@released(2)
def test_words_that_the_release_stored_leave_every_table(upgraded, pg, offline):
    db, earlier = upgraded, upgraded.made["checkpoint"]
    db.rows("select gateledger.run_maintenance()")
    before = db.cli("export")
    assert ("aardwolf" in before.stdout, "okapi" in before.stdout) == (True, False)
    assert "Leaves that hold their contents, because an older release sealed them: " in before.stderr
    digest = db.value("select d.payload ->> 'payload_sha256' from gateledger.decisions d where d.title = 'Call denied'")

    for word in ("aardwolf-marmalade", "okapi-pudding"):
        assert db.cli("erase", "--containing", "-", "--reason", "Pasted", "--yes", input=word).returncode == 0
    dump = pg("pg_dump", db.url).lower()
    assert [word for word in ("aardwolf", "marmalade", "okapi", "call denied", digest) if word in dump] == []

    assert db.rows("select * from gateledger.verify(%s)", earlier) == []
    lines = exported(db)
    stubs = [new for old, new in zip(db.made["leaves"], lines, strict=False) if old != new]
    assert sorted(json.loads(stub)["kind"] for stub in stubs) == ["decision", "request", "review"]
    said = offline(lines, earlier)
    assert ("\nOK: " in said, "Erased: 4 rows" in said, "Taken on trust: 3 stubs" in said) == (True, True, True)


def test_every_call_of_a_release_can_be_erased(upgraded, offline):
    db = upgraded
    db.rows("select gateledger.run_maintenance()")
    db.rows(
        "select gateledger.erase('All', task_id => t) from (select distinct task_id from gateledger.requests) r (t)"
    )
    assert db.value("select gateledger_app.erasure_counts() -> 'in_older_leaves'") == 0
    assert db.rows("select * from gateledger.verify(%s)", db.made["checkpoint"]) == []
    later = db.value("select gateledger.checkpoint()")
    assert offline(exported(db), [db.made["checkpoint"], later]).startswith("OK: ")


@released(2)
def test_a_stub_hides_no_rating_and_changes_no_fact(upgraded, offline):
    db = upgraded
    saved = db.value("select gateledger.checkpoint()")
    db.rows("select gateledger.erase('Pasted', task_id => 'denied')")
    lines = exported(db)

    changed = [
        line.replace('"action": "reject"', '"action": "comment"') if '"stub": "' in line else line for line in lines
    ]
    assert "is a stub that the upgrade did not seal" in offline(changed, saved)
    unexplained = [line for line in lines if "contents.erased" not in line]
    assert "are missing, and no erasure names it" in offline(unexplained, saved)

    place, rating = next((n, line) for n, line in enumerate(lines) if '"gate": "pr_merge"' in line)
    leaf_hash = sha256(b"\0" + rating.encode()).hexdigest()
    lines[place] = f'{{"v": 3, "id": 1, "kind": "decision", "stub": "{leaf_hash}", "fields": {{}}}}'
    fields = {"digests": [sha256(lines[place].encode()).hexdigest()], "is_last": True}
    lines.insert(saved["size"], json.dumps({"v": 3, "id": 9, "kind": "stub_list", "fields": fields}))
    assert "decision 1 is a stub that the upgrade did not seal" in offline(lines, saved)

    db.rows("""
        alter table gateledger_private.reviews disable trigger user;
        update gateledger_private.reviews set reviewer = 'another' where erasure_id is not null;
        insert into gateledger_private.stub_lists (digests, is_last)
        select array_agg(encode(sha256(convert_to(leaf, 'UTF8')), 'hex')), true from gateledger.sealed_log;
        select gateledger.checkpoint()
    """)
    assert db.rows("select problem, kind from gateledger.verify(%s)", saved) == [("changed", "review")]
