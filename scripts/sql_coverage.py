"""Runs the tests under plpgsql_check's profiler, and lists the PL/pgSQL statements that none reached."""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import psycopg

from gateledger.embedded.cluster import Cluster

FOLDER_VARIABLE = "GATELEDGER_TEST_COVERAGE"

STATEMENTS = """
select p.oid::regproc::text, s.stmtid, s.lineno, s.stmtname, coalesce(s.exec_stmts, 0)
from pg_proc p, plpgsql_profiler_function_statements_tb(p.oid::regprocedure) s
where p.pronamespace in ('gateledger'::regnamespace, 'gateledger_app'::regnamespace, 'gateledger_private'::regnamespace)
  and p.prolang = (select oid from pg_language where lanname = 'plpgsql')
  and s.lineno > 0
"""


def enable(cluster: Cluster) -> None:
    with cluster.connect() as connection:
        connection.execute("alter system set shared_preload_libraries = plpgsql, plpgsql_check")
        connection.execute("load 'plpgsql_check'")
        connection.execute("alter system set plpgsql_check.profiler = on")
    cluster.stop()
    cluster.start()


def collect(url: str) -> None:
    """Save a database's counts, before it is dropped."""
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("create extension plpgsql_check schema pg_catalog; set search_path = pg_catalog")
        rows = connection.execute(STATEMENTS).fetchall()
        connection.execute("select plpgsql_profiler_reset_all()")
    with tempfile.NamedTemporaryFile("w", dir=os.environ[FOLDER_VARIABLE], delete=False) as file:
        json.dump(rows, file)


def main(*pytest_arguments: str) -> None:
    runs: Counter[tuple[Any, ...]] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pytest", "-q", "--numprocesses=auto", *pytest_arguments]
        status = subprocess.run(command, env=os.environ | {FOLDER_VARIABLE: folder}, check=False).returncode
        for file in Path(folder).iterdir():
            for *statement, count in json.loads(file.read_text()):
                runs[tuple(statement)] += count

    missed = sorted(statement for statement, count in runs.items() if not count)
    for function, _, line, kind in missed:
        print(f"{function}, line {line} of its body: {kind}")
    print(f"{len(runs) - len(missed)} of {len(runs)} statements ran.")
    sys.exit(status)


if __name__ == "__main__":
    main(*sys.argv[1:])
