"""Drafts the migration from a commit's schema to the working tree's: new_migration.py COMMIT."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from gateledger.schema import diff, installer, script
from scripts.throwaway import throwaway_cluster

HEADER = """\
-- From version {old} to {new}: schemas and tables. No private code is loaded while this runs.
-- Drafted by migra. Review it, and add what migra cannot see: data, domains and comments.
"""
BACKFILL = "-- From version {old} to {new}: data that is worked out from the record, with today's code loaded.\n"
# An upgrade drops and reloads these by itself.
RELOADED = re.compile(r"(create|drop) (or replace )?(function|procedure|view|type|trigger)|set check_function", re.I)
PUBLIC_DROP = re.compile(r'drop function if exists "gateledger"\."(\w+)"')


def draft(old_db: Path, db: Path, server_url: str) -> Path:
    """Write the next migration into db, add it to install.sql, and list its changed signatures."""
    with diff.scratch_database(server_url) as old, diff.scratch_database(server_url) as new:
        installer.install(old, old_db)
        installer.install(new, db)
        found = diff.statements(old, new)
    steps = [step.strip() for step in found if not RELOADED.match(step)]

    number = script.version(db) + 1
    folder = db / "migrations" / f"{number:04}"
    folder.mkdir()
    (folder / "tables.sql").write_text("\n".join([HEADER.format(old=number - 1, new=number), *steps, ""]))
    (folder / "backfill.sql").write_text(BACKFILL.format(old=number - 1, new=number))
    (db / "install.sql").write_text(_with_migration((db / "install.sql").read_text(), number))
    signatures = db / "install" / "signatures.sql"
    changed = "".join(f"      ({number}, '{name}'),\n" for name in PUBLIC_DROP.findall("\n".join(found)))
    signatures.write_text(signatures.read_text().replace("(values\n", f"(values\n{changed}"))
    return folder


def _with_migration(install: str, number: int) -> str:
    """Repeat each of the last migration's steps for this one."""
    last = number - 1
    steps = rf"(?m)^select .* as before_{last} .*\n|^\\if :before_{last}\n.*\n\\endif\n"

    def repeat(step: re.Match[str]) -> str:
        renumbered = step[0].replace(f"/{last:04}/", f"/{number:04}/").replace(f"< {last} ", f"< {number} ")
        return step[0] + renumbered.replace(f"before_{last}", f"before_{number}")

    return re.sub(steps, repeat, install).replace(f"schema_version = {last};", f"schema_version = {number};")


def main(commit: str) -> None:
    with tempfile.TemporaryDirectory() as folder, throwaway_cluster() as cluster:
        archive = subprocess.run(["git", "archive", commit, "db"], stdout=subprocess.PIPE, check=True)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        print("Drafted", draft(Path(folder, "db"), script.DB, cluster.url()))


if __name__ == "__main__":
    main(*sys.argv[1:])
