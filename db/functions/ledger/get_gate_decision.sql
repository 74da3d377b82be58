create or replace function gateledger.get_gate_decision(id bigint)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_decision jsonb := gateledger_private.decision_json(id, true);
begin
  if v_decision is null then
    perform gateledger_private.fail('not_found', format('There is no decision %s.', id),
      'Search the ledger for its id.');
  end if;
  return jsonb_build_object('gate_decision', v_decision);
end
$$;

comment on function gateledger.get_gate_decision is
  'One decision, with its whole entry and its notes.

  id: The decision''s id.
  returns: gate_decision: the columns of the view decisions but for source_key, and human_feedback, its notes.';
