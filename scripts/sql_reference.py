"""Writes docs/sql-reference.md from the catalog's signatures, comments and grants."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psycopg

PAGE = Path(__file__).parents[1] / "docs" / "sql-reference.md"

HEAD = """\
# SQL reference

The schema `gateledger` is the public API: its names, argument names and error codes are kept from release to
release. Call functions with named arguments. Nothing in our other schemas is promised. Roles are shown
without their `gateledger_` prefix, and [security.md](security.md) explains them.

This page is generated from the catalog by `make generate`.
"""

ROLES = """
array(
  select replace(role, 'gateledger_', '') from gateledger_private.roles
  where has_{kind}_privilege(role, o.oid, '{privilege}') order by role collate "C"
)
"""
FUNCTIONS = f"""
select proname, pg_get_function_result(o.oid), gateledger_private.function_summary(o.oid),
  substring(obj_description(o.oid, 'pg_proc') from '\\n +returns: (.*)'),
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
    for name, returns, summary, result, roles, arguments in connection.execute(FUNCTIONS):
        yield f"### {name}\n\n{summary}\n\nRoles: {', '.join(roles)}.\n"
        if arguments:
            yield "| Argument | Type | Default | |\n|---|---|---|---|"
            for argument, kind, default, description in arguments:
                yield _row(f"`{argument}`", kind, f"`{default}`" if default else "required", description)
            yield ""
        yield f"Returns `{returns}`: {' '.join(result.split())}\n"


def _views(connection: psycopg.Connection[Any]) -> Iterator[str]:
    yield "## Views\n\n| View | | Columns | Roles |\n|---|---|---|---|"
    for name, comment, roles, columns in connection.execute(VIEWS):
        yield _row(f"`{name}`", comment, ", ".join(columns), ", ".join(roles))


def _errors(connection: psycopg.Connection[Any]) -> Iterator[str]:
    yield "\n## Errors\n\nEach has a message that says what was wrong, and a hint that says what to do.\n"
    yield "| SQLSTATE | Code | HTTP | Meaning |\n|---|---|---|---|"
    for row in connection.execute("select sqlstate, code, http_status, meaning from gateledger.error_codes order by 1"):
        yield _row(*row)
