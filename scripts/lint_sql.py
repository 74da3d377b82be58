"""Checks the installed schema with plpgsql_check, and the install script with pgspot."""

import re
import subprocess
import sys
from pathlib import Path

import pglast

from gateledger.schema import installer, script
from scripts.throwaway import throwaway_cluster

# A trigger function is checked once for each table that uses it.
FINDINGS = """
select distinct format('%s line %s: %s: %s', p.oid::regproc, c.lineno, c.level, c.message)
from pg_proc p
left join pg_trigger t on t.tgfoid = p.oid
cross join plpgsql_check_function_tb(
  p.oid, coalesce(t.tgrelid, 0), oldtable => t.tgoldtable, newtable => t.tgnewtable,
  fatal_errors => false, extra_warnings => false
) c
where p.pronamespace in ('gateledger'::regnamespace, 'gateledger_app'::regnamespace, 'gateledger_private'::regnamespace)
  and p.prolang = (select oid from pg_language where lanname = 'plpgsql')
  and c.message not like 'name of parameter % is reserved keyword' -- The tools' limit and offset.
order by 1
"""

# The install and every entry point pin search_path, as the catalog test proves. Helpers run under that
# pin, so names from pg_catalog need no prefix (PS001, PS005, PS009, PS016, PS017). CREATE OR REPLACE is
# how an upgrade reloads code, in schemas that only the owner can write to (PS002).
ACCEPTED = ["PS001", "PS002", "PS005", "PS009", "PS016", "PS017"]


def plpgsql_check_bin() -> Path:
    return max(Path("/usr/lib/postgresql").glob("*/lib/plpgsql_check.so")).parents[1] / "bin"


def plpgsql_check() -> bool:
    with throwaway_cluster(plpgsql_check_bin()) as cluster, cluster.connect() as connection:
        installer.install(cluster.url())
        connection.execute("create extension plpgsql_check schema pg_catalog; set search_path = pg_catalog")
        findings = [str(finding) for (finding,) in connection.execute(FINDINGS)]
    print(*findings, f"plpgsql_check: {len(findings)} findings", sep="\n")
    return not findings


def pgspot() -> bool:
    sql = re.sub(r"(?m)^(\\.*|select .* \\gset| *--.*)$", "", script.flatten())
    # pgspot cannot read SQL-standard bodies. Postgres binds their names at install, so no path can mislead them.
    sql = ";\n".join(
        part for part in map(str, pglast.split(sql)) if not getattr(pglast.parse_sql(part)[0].stmt, "sql_body", None)
    )
    # Nor can it read PL/pgSQL that uses our types. plpgsql_check resolves those under a path of pg_catalog.
    command = [
        str(Path(sys.executable).with_name("pgspot")),
        "--no-plpgsql",
        *(f"--ignore={code}" for code in ACCEPTED),
    ]
    return subprocess.run(command, input=sql, text=True, check=False).returncode == 0


if __name__ == "__main__":
    sys.exit(not all([plpgsql_check(), pgspot()]))
