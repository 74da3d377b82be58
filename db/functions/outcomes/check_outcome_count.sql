create or replace function gateledger_private.check_outcome_count(report gateledger_private.outcomes)
returns void
language plpgsql volatile
-- The plan is kept, and must still suit when the table has grown from nothing.
set enable_seqscan = off
set jit = off
as $$
begin
  -- Whoever reads a decision sorts its artifact's outcomes.
  if (
    select count(*) > 1000 from gateledger_private.outcomes o
    where o.artifact_url = report.artifact_url and o.gate = report.gate and o.retracts_id is null
  ) then
    perform gateledger_private.fail('too_many',
      format('%s has 1,000 outcomes, which is the limit.', gateledger_private.quoted(report.artifact_url, 300)),
      'Report each event once. An idempotency_key makes a retry add nothing.');
  end if;
end
$$;

comment on function gateledger_private.check_outcome_count is
  'Refuses a new outcome that has taken its artifact past the limit.';
