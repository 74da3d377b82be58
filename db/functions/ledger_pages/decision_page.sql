create or replace function gateledger_app.decision_page(token text, id text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
  v_found jsonb := gateledger.get_gate_decision(gateledger_app.decision_id(id));
  v_decision jsonb := v_found -> 'gate_decision';
begin
  return v_viewer || (v_found - 'gate_decision') || jsonb_build_object(
    'decision', v_decision - 'payload',
    'retracted_outcomes',
      gateledger_private.outcomes_of(v_decision ->> 'gate', v_decision ->> 'artifact_url', retracted => true),
    -- As text, so that the page shows every digit.
    'entry_json', v_decision ->> 'payload',
    -- The call behind a person's verdict, and the calls like it, are on its thread.
    'thread_id', case v_decision ->> 'gate' when 'tool_call' then v_decision #>> '{payload,thread}' end,
    'precedents', case when v_decision -> 'retracts_id' = 'null' and v_decision ->> 'gate' <> 'tool_call'
      then gateledger_private.precedents_of((v_decision ->> 'id')::bigint, 5)
    end
  );
end
$$;

comment on function gateledger_app.decision_page is
  'A decision with its entry, its notes, the other ratings of its artifact, and its precedents.';
