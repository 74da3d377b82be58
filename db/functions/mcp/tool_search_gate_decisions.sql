create or replace function gateledger_app.tool_search_gate_decisions(
  filters jsonb default '{}',
  "limit" integer default 10,
  "offset" integer default 0,
  include_payload boolean default false,
  max_chars integer default 20000
)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.checked_integer('limit', "limit", 1, 2147483647),
    gateledger_private.checked_integer('offset', "offset", 0, 2147483647);

  return gateledger_private.list_result(
    gateledger_private.decision_list(filters, "limit", "offset") - 'suggestions',
    'gate_decisions', 'decisions', "offset", max_chars, add_entries => include_payload);
end
$$;

comment on function gateledger_app.tool_search_gate_decisions is
  'Find earlier ratings, newest first, with any notes that people left on them. Filters combine with AND.
  Read the warnings: they say why a search found nothing, and what to try.

  limit: How many rows, at most 100.
  offset: How many rows to skip.
  include_payload: Also give each whole entry. Entries are long, so narrow the search first.
  max_chars: The most characters that the result may have.';
