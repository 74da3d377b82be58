import json
import re
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import psycopg
from click.testing import CliRunner
from psycopg.conninfo import make_conninfo

from gateledger.cli.main import main
from gateledger.embedded import instance

ROOT = Path(__file__).resolve().parents[3]
GATELEDGER = str(Path(sys.executable).with_name("gateledger"))


def exact_json(text):
    return json.loads(text, parse_float=Decimal)


class Db:
    """One test's database. Its own queries run as the superuser."""

    def __init__(self, url):
        self.url = url
        self.owner_url, self.agents_url, self.people_url = (
            make_conninfo(url, user=login) for login in (instance.OWNER, instance.AGENTS, instance.PEOPLE)
        )
        self.connection = self.connect()

    def connect(self, url=None, autocommit=True):
        return psycopg.connect(url or self.url, autocommit=autocommit)

    def rows(self, query, *parameters):
        cursor = self.connection.execute(query, [_adapt(p) for p in parameters] or None)
        return cursor.fetchall() if cursor.description is not None else []

    def value(self, query, *parameters):
        ((value,),) = self.rows(query, *parameters)
        return value

    def key(self, name="agent", scopes="read,record,request"):
        return self.value("select gateledger.create_key(%s, %s)", name, scopes.split(","))

    def record(self, entry, gate="pr_merge", surface="shop", corrects_id=None):
        """Record an entry, given as a dict or as JSON text, and return its id."""
        query = "select gateledger.record_decision(%s, %s, %s, corrects_id => %s) #> '{gate_decision,id}'"
        return self.value(query, gate, surface, entry, corrects_id)

    def note(self, decision_id, verdict="wrong", note=None, author="reviewer", channel="web_ui"):
        self.rows(
            "insert into gateledger_private.gate_decision_feedbacks"
            " (gate_decision_id, verdict, note, author, channel) values (%s, %s, %s, %s, %s)",
            *(decision_id, verdict, note, author, channel),
        )

    def search(self, **filters):
        """The ids on the first page of 100."""
        found = self.value("select gateledger.search_decisions(%s, per_page => 100)", filters)
        return [decision["id"] for decision in found["gate_decisions"]]

    def cli(self, *arguments, **options):
        """Run a command as the owner. Only options of a process, such as input or env, make it start one."""
        arguments = (*arguments, "--database-url", self.owner_url)
        if options:
            return gateledger(*arguments, **options)
        done = run(*arguments)
        return subprocess.CompletedProcess(arguments, done.exit_code, done.stdout, done.stderr)


def gateledger(*arguments, **options):
    """Run the real command."""
    return subprocess.run(
        [GATELEDGER, *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
        **options,
    )


def run(*arguments):
    """Run the command in this process, which is quicker."""
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, prog_name="gateledger")


def schema_dump(pg, url, *options):
    return re.sub(r"(?m)^\\(un)?restrict .*", "", pg("pg_dump", "--schema-only", *options, url))


def _adapt(value):
    return json.dumps(value) if isinstance(value, dict) else value
