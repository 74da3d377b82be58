"""How the import's time grows with the archive, and what a rerun costs: python -m bench.importing"""

import json
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import psycopg

from bench import archive
from gateledger.importer.run import Import
from gateledger.schema import installer
from gateledger.schema.diff import scratch_database
from scripts.throwaway import throwaway_cluster


def measure(server_url: str, quick: bool) -> dict[str, float]:
    """Seconds for a first run, for one of ten times the size, and for a rerun over unchanged files.

    Those three leave out Python's start-up, and the two named command_ include it. A quick run takes a
    fifth of the 1,469 entries, and one round.
    """
    scale, rounds = (0.2, 1) if quick else (1, 3)
    with TemporaryDirectory() as temporary:
        small, large = Path(temporary, "small"), Path(temporary, "large")
        archive.write(small, archive.archive(scale))
        archive.write(large, archive.archive(10 * scale))
        timings = [_round(server_url, small, large, scale) for _ in range(rounds)]
    return {name: median(timing[name] for timing in timings) for name in timings[0]}


def _round(server_url: str, small: Path, large: Path, scale: float) -> dict[str, float]:
    entries = round(archive.ENTRIES * scale)
    # A shared machine changes speed within a minute, so the short run is timed on both sides of the long one.
    short = [(small, False, {"first_run": entries, "rerun": 0})] * 2
    plans = [
        *short,
        (large, False, {"ten_times": round(archive.ENTRIES * 10 * scale)}),
        *short,
        (small, True, {"command_first_run": entries, "command_rerun": 0}),
    ]
    seconds = defaultdict(list)
    for folder, as_command, runs in plans:
        with scratch_database(server_url) as url:
            installer.install(url)
            for name, expected in runs.items():
                started = time.perf_counter()
                imported = _by_command(url, folder) if as_command else _in_process(url, folder)
                seconds[name].append(time.perf_counter() - started)
                if imported != expected:
                    raise RuntimeError(f"{name} imported {imported} entries, not {expected}.")
    return {name: mean(times) for name, times in seconds.items()}


def _in_process(url: str, folder: Path) -> int:
    with psycopg.connect(url, autocommit=True, prepare_threshold=None, client_encoding="utf8") as connection:
        return int(Import(connection, str(folder)).run()["imported"])


def _by_command(url: str, folder: Path) -> int:
    command = [sys.executable, "-m", "gateledger", "import", str(folder), "--json", "--database-url", url]
    return int(json.loads(subprocess.check_output(command))["imported"])


if __name__ == "__main__":
    with throwaway_cluster() as cluster:
        print(json.dumps(measure(cluster.url(), quick="--quick" in sys.argv), indent=2))
