"""Writes docs/sql-reference.md from the catalog's signatures, comments and grants."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psycopg

from gateledger.schema import script
from scripts.throwaway import throwaway_cluster

PAGE = Path(__file__).parents[1] / "docs" / "sql-reference.md"

HEAD = """\
# SQL reference

The schema `gateledger` is the public API: its names, argument names and error codes are kept from release to
release. Call functions with named arguments. Nothing in `gateledger_private` is promised. Roles are shown
without their `gateledger_` prefix, and [security.md](security.md) explains them.

This page is generated from the catalog by `make docs`.
"""

ROLES = """
array(
  select role from unnest('{{reader,recorder,requester,human,admin}}'::text[]) role
  where has_{kind}_privilege('gateledger_' || role, o.oid, '{privilege}')
)
"""
FUNCTIONS = f"""
select proname, prorettype::regtype::text, gateledger_private.function_summary(o.oid),
  {ROLES.format(kind="function", privilege="execute")},
  array(
    select array[name, type, regexp_replace(default_value, '::[a-z ]+$', ''), description]
    from gateledger_private.api_arguments where function = o.oid order by position
  )
from pg_proc o where pronamespace = 'gateledger'::regnamespace order by proname
"""
VIEWS = f"""
select relname, obj_description(o.oid, 'pg_class'), {ROLES.format(kind="table", privilege="select")},
  array(select attname::text from pg_attribute where attrelid = o.oid order by attnum)
from pg_class o where relnamespace = 'gateledger'::regnamespace and relkind = 'v' order by relname
"""


def render(connection: psycopg.Connection[Any]) -> str:
    return "\n".join([HEAD, *_functions(connection), *_views(connection), *_errors(connection), ""])


def _row(*cells: object) -> str:
    return "| " + " | ".join(" ".join(str(cell).split()).replace("|", r"\|") for cell in cells) + " |"


def _functions(connection: psycopg.Connection[Any]) -> Iterator[str]:
    yield "## Functions\n"
    for name, returns, summary, roles, arguments in connection.execute(FUNCTIONS):
        yield f"### {name}\n\n{summary}\n\nReturns `{returns}`. Roles: {', '.join(roles)}.\n"
        if arguments:
            yield "| Argument | Type | Default | |\n|---|---|---|---|"
            for argument, kind, default, description in arguments:
                yield _row(f"`{argument}`", kind, f"`{default}`" if default else "required", description)
            yield ""


def _views(connection: psycopg.Connection[Any]) -> Iterator[str]:
    yield "## Views\n\n| View | | Columns | Roles |\n|---|---|---|---|"
    for name, comment, roles, columns in connection.execute(VIEWS):
        yield _row(f"`{name}`", comment, ", ".join(columns), ", ".join(roles))


def _errors(connection: psycopg.Connection[Any]) -> Iterator[str]:
    yield "\n## Errors\n\nEach has a message that says what was wrong, and a hint that says what to do.\n"
    yield "| SQLSTATE | Code | HTTP | Meaning |\n|---|---|---|---|"
    for row in connection.execute("select sqlstate, code, http_status, meaning from gateledger.error_codes order by 1"):
        yield _row(*row)


if __name__ == "__main__":
    with throwaway_cluster() as cluster, cluster.connect() as connection:
        script.install(cluster.url())
        PAGE.write_text(render(connection))
