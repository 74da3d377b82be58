"""Writes db/functions/doors/call_function.sql from the catalog's signatures and grants."""

from typing import Any

import psycopg

from gateledger.schema import script

FILE = script.DB / "functions" / "doors" / "call_function.sql"
TEMPLATE = """\
-- Written by "make generate" from the signatures and grants of what agents may call. Do not edit it.
create or replace function gateledger_app.call_function(name text, arguments jsonb)
returns jsonb
language plpgsql volatile
as $$
begin
{branches}
  raise undefined_function;
end
$$;

comment on function gateledger_app.call_function is
  'Calls one of agent_functions, with the caller''s own privileges. Each call is spelled out, so that a request
  builds and plans no SQL.';
"""
# Branches are tried in turn, so the public functions come before the tools, and reads before writes.
FUNCTIONS = """
select f.name, p.prorettype::regtype::text, array(
  select array[a.name, a.type, a.default_value] from gateledger_private.api_arguments a
  where a.function = p.oid order by a.position
)
from gateledger_private.agent_functions f join pg_proc p on p.oid = f.name::regproc
order by p.pronamespace <> 'gateledger'::regnamespace, not f.reads_only, f.name
"""


def render(connection: psycopg.Connection[Any]) -> str:
    return TEMPLATE.format(branches="\n".join(_branch(*function) for function in connection.execute(FUNCTIONS)))


def _branch(name: str, result: str, arguments: list[list[str]]) -> str:
    listed = ",".join(f"\n      {_argument(*argument)}" for argument in arguments)
    call = f"{name}({listed}\n    )" if arguments else f"{name}()"
    step = f"return {call};" if result == "jsonb" else f"return to_jsonb({call});"
    return f"  if name = '{name}' then\n    {step}\n  end if;\n"


def _argument(name: str, kind: str, default: str | None) -> str:
    if kind == "text[]":
        listed = f"array(select jsonb_array_elements_text(arguments -> '{name}'))::{kind}"
        value = f"case when arguments ? '{name}' then\n        {listed}\n      end"
    else:
        value = f"arguments {'->' if kind == 'jsonb' else '->>'} '{name}'"
        value = value if kind in ("text", "jsonb") else f"({value})::{kind}"
    return value if default is None or default.startswith("NULL::") else f"coalesce({value}, {default})"
