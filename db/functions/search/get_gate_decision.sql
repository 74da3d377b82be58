create or replace function gateledger.get_gate_decision(id bigint)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_decision jsonb := gateledger_private.listed_decision(id, true);
begin
  if v_decision is null then
    perform gateledger_private.fail('not_found', format('There is no decision %s.', id),
      'Search the ledger for its id.');
  end if;
  perform gateledger_private.readable_gate(v_decision ->> 'gate');
  return jsonb_build_object('gate_decision', v_decision)
    || gateledger_private.other_ratings(id, v_decision ->> 'artifact_url', (v_decision ->> 'corrects_id')::bigint);
end
$$;

comment on function gateledger.get_gate_decision is
  'One decision, with its whole entry, its notes, and the other ratings of its artifact.

  id: The decision''s id.
  returns: gate_decision: the columns of the view decisions but for source_key, and human_feedback, its notes, and
    its artifact''s outcomes if there are any; other_ratings, the 20 newest in brief; and other_ratings_count.';
