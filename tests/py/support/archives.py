import json

from gateledger.importer.run import Import

SHOP = "PR_MERGE_GATE_SHOP_LEDGER.json"
COUNTS = ("entries_seen", "imported", "already_present", "differs", "recorded_live", "rejected", "feedback_imported")


def rating(number, **more):
    return {"pr": f"https://git.example.com/pull/{number}", "decided_at": "2026-03-04", "decision": "hold", **more}


def run_import(db, source, **options):
    """Import in this process, and return the report."""
    with db.connect(db.owner_url) as connection:
        return Import(connection, str(source), **options).run()


def import_json(db, *arguments, status=0, **options):
    """Import with the real command, and return the report."""
    done = db.cli("import", *arguments, "--json", **options)
    assert done.returncode == status, done.stderr
    return json.loads(done.stdout)


def counts(report):
    return {count: report[count] for count in COUNTS if report[count]}


def contents(db):
    """Every row and note, less ids and times."""
    return db.rows("""
        select source_key, md5(payload::text), array(
          select (verdict, note, received_at, author)::text from gateledger.notes where decision_id = d.id order by id
        ) from gateledger.decisions d order by 1, 2
    """)
