create or replace function gateledger_app.decision_page(token text, id text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
  v_id bigint := gateledger_app.decision_id(id);
  v_decision jsonb := gateledger.get_gate_decision(v_id) -> 'gate_decision';
begin
  return v_viewer || jsonb_build_object(
    'decision', v_decision - 'payload',
    -- As text, so that the page shows every digit.
    'entry_json', v_decision ->> 'payload',
    'related', array(
      select jsonb_build_object(
        'id', d.id, 'gate', d.gate, 'surface', d.surface, 'decided_at', d.decided_at, 'decision', d.decision,
        'corrects_id', d.corrects_id, 'total', count(*) over ()
      )
      from gateledger_private.gate_decisions d
      where d.id <> v_id
        and (d.artifact_url = v_decision ->> 'artifact_url' or d.corrects_id = v_id
          or d.id = (v_decision ->> 'corrects_id')::bigint)
      order by d.decided_at desc nulls last, d.id desc
      limit 20
    )
  );
end
$$;

comment on function gateledger_app.decision_page is
  'A decision with its entry, its notes, and the other ratings of its artifact.';
