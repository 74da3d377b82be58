"""Drafts the migration from a commit's schema to the working tree's: new_migration.py NAME COMMIT."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from gateledger.schema import diff, script
from scripts.throwaway import throwaway_cluster

HEADER = """\
-- Drafted by migra. Review it, and add what migra cannot see: data, domains, types' members and comments.
-- Functions, views and triggers are reloaded afterwards, so only their drops belong here.
"""
RELOADED = re.compile(r"create (or replace )?(function|view|(constraint )?trigger)|set check_function", re.I)


def draft(name: str, old_db: Path, db: Path, server_url: str) -> Path:
    """Write the next migration into db, and add it to install.sql."""
    with diff.scratch_database(server_url) as old, diff.scratch_database(server_url) as new:
        script.install(old, old_db)
        script.install(new, db)
        steps = [step for step in diff.statements(old, new) if not RELOADED.match(step)]

    version = script.version(db) + 1
    path = db / "migrations" / f"{version:04}_{name}.sql"
    path.write_text(HEADER + "".join(f"\n{step.strip()}\n" for step in steps))

    step = (
        f"select pg_catalog.max(version) < {version} as due from gateledger_private.schema_versions \\gset\n"
        f"\\if :due\n\\ir migrations/{path.name}\n\\endif\n"
    )
    before, end, after = (db / "install.sql").read_text().rpartition("\\endif\n")
    before = before.replace(f"schema_version = {version - 1};", f"schema_version = {version};")
    (db / "install.sql").write_text(before + step + end + after)
    return path


def main(name: str, commit: str) -> None:
    if not re.fullmatch(r"[a-z0-9_]+", name):
        sys.exit("Name it in lower case with underscores: make migration NAME=add_key_expiry")
    with tempfile.TemporaryDirectory() as folder, throwaway_cluster() as cluster:
        archive = subprocess.run(["git", "archive", commit, "db"], stdout=subprocess.PIPE, check=True)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        print("Drafted", draft(name, Path(folder, "db"), script.DB, cluster.url()))


if __name__ == "__main__":
    main(*sys.argv[1:])
