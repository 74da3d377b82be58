"""Breaks each guarantee in tests/mutations in turn, and lists those that pgTAP misses: mutate.py [WORD...].

The schema is installed once. Each mutation is made inside the transaction of its test, which is never committed.
"""

import subprocess
import sys
import tomllib
from pathlib import Path
from typing import NamedTuple

from gateledger.embedded.cluster import Cluster
from gateledger.schema import script
from scripts.throwaway import throwaway_cluster

ROOT = Path(__file__).parents[1]
_PGTAP = "create schema pgtap; grant usage on schema pgtap to public; set search_path = pgtap"


class Mutation(NamedTuple):
    """An edit to a file of db/, which is then loaded again. For a table or a grant, it is a statement in `sql`."""

    name: str
    test: str
    """The file under tests/sql that must fail."""
    file: str = ""
    old: str = ""
    new: str = ""
    sql: str = ""

    def statements(self) -> str:
        if self.sql:
            return self.sql
        source = (script.DB / self.file).read_text()
        if source.count(self.old) != 1:
            raise ValueError(f"{self.name}: db/{self.file} holds {self.old!r} {source.count(self.old)} times.")
        return source.replace(self.old, self.new)


def mutations() -> list[Mutation]:
    return [
        Mutation(f"{path.stem}: {name}", **change)
        for path in sorted(ROOT.glob("tests/mutations/*.toml"))
        for name, change in tomllib.loads(path.read_text()).items()
    ]


def psql(cluster: Cluster, *options: str | Path) -> subprocess.CompletedProcess[str]:
    command = [cluster.bin / "psql", "-XqAt", "-v", "ON_ERROR_STOP=1", cluster.url(), *options]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def passes(cluster: Cluster, test: str, after: str = "select") -> bool:
    done = psql(cluster, "-c", "begin", "-c", after, "-c", r"\echo changed", "-f", ROOT / "tests/sql" / test)
    lines = done.stdout.splitlines()
    if "changed" not in lines:
        sys.exit(f"A mutation did not load, which tests nothing:\n{done.stderr}")
    return done.returncode == 0 and not any(line.startswith("not ok") for line in lines)


def main(*words: str) -> None:
    chosen = [mutation for mutation in mutations() if all(word in mutation.name for word in words)]
    missed = 0
    with throwaway_cluster() as cluster:
        installed = psql(cluster, "-f", script.DB / "install.sql", "-c", _PGTAP, "-f", ROOT / ".tools/pgtap.sql")
        if installed.returncode:
            sys.exit(f"The schema or pgTAP did not install:\n{installed.stderr}")
        for test in sorted({mutation.test for mutation in chosen}):
            if not passes(cluster, test):
                sys.exit(f"{test} fails with nothing broken.")
        for mutation in chosen:
            is_missed = passes(cluster, mutation.test, after=mutation.statements())
            missed += is_missed
            print(f"{'MISSED' if is_missed else 'caught'}  {mutation.name} ({mutation.test})", flush=True)
    print(f"{len(chosen) - missed} of {len(chosen)} were caught.")
    sys.exit(missed > 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
