create or replace function gateledger_private.outcome_json(id bigint)
returns jsonb
language plpgsql stable
-- The plan is kept, and must still suit when the tables have grown from nothing.
set enable_seqscan = off
set jit = off
as $$
begin
  return (
    select to_jsonb(o) || jsonb_build_object(
      'occurred_at', gateledger_private.utc(o.occurred_at),
      'recorded_at', gateledger_private.utc(o.recorded_at),
      'retracted_at', gateledger_private.utc(o.retracted_at),
      'provenance', 'reported by a program, unverified'
    )
    from gateledger.outcomes o where o.id = outcome_json.id
  );
end
$$;

comment on function gateledger_private.outcome_json is 'An outcome as every output shows it, with whose word it is.';
