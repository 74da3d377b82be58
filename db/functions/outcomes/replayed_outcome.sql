create or replace function gateledger_private.replayed_outcome(draft gateledger_private.outcomes)
returns gateledger_private.outcomes
language plpgsql volatile
as $$
declare
  v_first gateledger_private.outcomes;
begin
  select * into strict v_first from gateledger_private.outcomes o
  where o.principal = draft.principal and o.idempotency_key = draft.idempotency_key;

  -- A row of schema version 2 may hold a credential.
  if (
    v_first.gate, gateledger_private.without_credentials(v_first.artifact_url),
    gateledger_private.without_credentials(v_first.outcome), v_first.occurred_at,
    gateledger_private.without_credentials(v_first.evidence_url)
  )
    is distinct from (draft.gate, draft.artifact_url, draft.outcome, draft.occurred_at, draft.evidence_url)
  then
    perform gateledger_private.fail('idempotency_conflict',
      format('The idempotency key %s recorded outcome %s, which has other content.',
        gateledger_private.quoted(draft.idempotency_key), v_first.id),
      'Use a new key for a new outcome.');
  end if;
  return v_first;
end
$$;

comment on function gateledger_private.replayed_outcome is 'The outcome that a retry repeats.';
