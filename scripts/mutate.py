"""Breaks each guarantee in tests/mutations in turn, and lists those that pgTAP misses: mutate.py [WORD...]."""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import NamedTuple

from gateledger.schema import script
from scripts.throwaway import throwaway_cluster

ROOT = Path(__file__).parents[1]


class Mutation(NamedTuple):
    name: str
    file: str
    old: str
    new: str

    def applied_to(self, db: Path) -> str:
        source = (db / self.file).read_text()
        if source.count(self.old) != 1:
            raise ValueError(f"{self.name}: db/{self.file} holds {self.old!r} {source.count(self.old)} times.")
        return source.replace(self.old, self.new)


def mutations() -> list[Mutation]:
    return [
        Mutation(f"{path.stem}: {name}", **change)
        for path in sorted(ROOT.glob("tests/mutations/*.toml"))
        for name, change in tomllib.loads(path.read_text()).items()
    ]


def first_failing_test(db: Path, environment: dict[str, str], likeliest: str) -> str | None:
    tests = sorted(str(path.relative_to(ROOT)) for path in ROOT.glob("tests/sql/**/*.sql"))
    tests.sort(key=lambda test: likeliest not in test)
    settings = {**os.environ, **environment, "GATELEDGER_TEST_DB": str(db), "STOP_AT_FIRST": "1"}
    done = subprocess.run([ROOT / "scripts/test_sql.sh", *tests], env=settings, capture_output=True, text=True)
    if done.returncode and not done.stdout.startswith("FAILED"):
        sys.exit(f"It did not install, which tests nothing:\n{done.stderr}")
    return done.stdout.split()[1].rstrip(":") if done.returncode else None


def main(*words: str) -> None:
    chosen = [mutation for mutation in mutations() if all(word in mutation.name for word in words)]
    missed = 0
    with throwaway_cluster() as cluster:
        environment = {"DATABASE_URL": cluster.url(), "PATH": f"{cluster.bin}:{os.environ['PATH']}"}
        if failing := first_failing_test(script.DB, environment, ""):
            sys.exit(f"{failing} fails with nothing broken.")
        for mutation in chosen:
            with tempfile.TemporaryDirectory() as folder:
                db = shutil.copytree(script.DB, Path(folder, "db"))
                (db / mutation.file).write_text(mutation.applied_to(db))
                caught_by = first_failing_test(db, environment, Path(mutation.file).parent.name)
            missed += caught_by is None
            print(f"caught  {mutation.name} ({caught_by})" if caught_by else f"MISSED  {mutation.name}", flush=True)
    print(f"{len(chosen) - missed} of {len(chosen)} were caught.")
    sys.exit(missed > 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
