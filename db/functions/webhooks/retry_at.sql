create or replace function gateledger_private.retry_at(attempt integer)
returns timestamptz
language sql stable parallel safe
-- 2 seconds, doubling up to an hour: about a day in all.
return case when attempt < 35 then now() + make_interval(secs => least(2 ^ attempt, 3600)) end;

comment on function gateledger_private.retry_at is
  'When to try again after this attempt has failed, or null to give up.';
