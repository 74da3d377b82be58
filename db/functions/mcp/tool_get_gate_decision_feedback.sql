create or replace function gateledger_app.tool_get_gate_decision_feedback(
  gate text default null,
  surface text default null,
  decision_id bigint default null,
  "limit" integer default 25,
  "offset" integer default 0,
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
    gateledger_private.note_list(gate, surface, decision_id, "limit", "offset"), 'human_feedback', 'notes',
    "offset", max_chars);
end
$$;

comment on function gateledger_app.tool_get_gate_decision_feedback is
  'Read the notes that people left on ratings, which is where they say that a gate was wrong. No tool can write one.

  gate: Only notes on this gate''s decisions.
  surface: Only notes on this surface''s decisions.
  decision_id: Only notes on this decision.
  limit: How many notes, at most 100.
  offset: How many notes to skip.
  max_chars: The most characters that the result may have.';
