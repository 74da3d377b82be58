create or replace function gateledger_private.decision_page(token text, id text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_viewer jsonb := gateledger_private.viewer(token);
  v_id bigint := gateledger_private.decision_id(id);
  v_decision jsonb := gateledger.get_gate_decision(v_id) -> 'gate_decision';
  -- Drawing each of so many values would take seconds, so such an entry starts at the depth limit.
  v_crowded boolean := jsonb_array_length(jsonb_path_query_array(v_decision -> 'payload', 'strict $.**.type()')) > 10000;
begin
  return v_viewer || jsonb_build_object(
    'decision', v_decision - 'payload' || jsonb_build_object('tone', gateledger_private.verdict_tone(v_decision ->> 'decision')),
    'entry', gateledger_private.shape(v_decision -> 'payload', case when v_crowded then 4 else 0 end),
    'entry_json', gateledger_private.pretty_json(v_decision -> 'payload'),
    'related', array(
      select jsonb_build_object(
        'id', d.id, 'gate', d.gate, 'surface', d.surface, 'decided_at', d.decided_at, 'decision', d.decision,
        'corrects_id', d.corrects_id, 'tone', gateledger_private.verdict_tone(d.decision), 'total', count(*) over ()
      )
      from gateledger_private.gate_decisions d
      where d.id <> v_id
        and (d.artifact_url = v_decision ->> 'artifact_url' or d.corrects_id = v_id or d.id = (v_decision ->> 'corrects_id')::bigint)
      order by d.decided_at desc nulls last, d.id desc
      limit 20
    )
  );
end
$$;

comment on function gateledger_private.decision_page is 'A decision with its entry by shape, its notes, and the other ratings of its artifact.';
