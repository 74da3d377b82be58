create or replace function gateledger_private.replayed_decision_id(draft gateledger_private.gate_decisions)
returns bigint
language plpgsql volatile
as $$
declare
  v_first gateledger_private.gate_decisions;
begin
  select * into strict v_first from gateledger_private.gate_decisions d
  where d.principal = draft.principal and d.idempotency_key = draft.idempotency_key for key share;

  -- A row of schema version 1 or 2 may hold a credential.
  v_first.payload := gateledger_private.json_without_credentials(v_first.payload);
  -- The session is not compared: a retry may well come from a new one.
  if (v_first.gate, v_first.surface, v_first.corrects_id, v_first.is_retraction, v_first.payload)
    is distinct from (draft.gate, draft.surface, draft.corrects_id, draft.is_retraction, draft.payload)
  then
    perform gateledger_private.fail('idempotency_conflict',
      format('The idempotency key %s recorded decision %s, which has other content.',
        gateledger_private.quoted(draft.idempotency_key), v_first.id),
      'Use a new key for a new decision.');
  end if;
  return v_first.id;
end
$$;

comment on function gateledger_private.replayed_decision_id is 'The decision that a retry repeats.';
