create or replace function gateledger_private.listed_decision(id bigint, include_payload boolean)
returns jsonb
language plpgsql stable
as $$
declare
  v_decision jsonb := gateledger_private.decision_json(id, include_payload);
  v_outcomes jsonb := gateledger_private.outcomes_of(v_decision ->> 'gate', v_decision ->> 'artifact_url');
begin
  return case when v_outcomes <> '[]' then v_decision || jsonb_build_object('outcomes', v_outcomes) else v_decision end;
end
$$;

comment on function gateledger_private.listed_decision is
  'A decision as a reader gets it, or null. It has outcomes when its artifact has any.';
