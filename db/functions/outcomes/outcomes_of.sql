create or replace function gateledger_private.outcomes_of(gate text, artifact_url text)
returns jsonb
language plpgsql stable
-- The plan is kept, and must still suit when the table has grown from nothing.
set enable_seqscan = off
set jit = off
as $$
begin
  return to_jsonb(array(
    select gateledger_private.outcome_json(latest.report)
    from (
      select o as report, o.id, coalesce(o.occurred_at, o.recorded_at) as occurred_at
      from gateledger_private.outcomes o
      where o.artifact_url = outcomes_of.artifact_url and o.gate = outcomes_of.gate
      order by 3 desc, 2 desc
      limit 20
    ) latest
    order by latest.occurred_at, latest.id
  ));
end
$$;

comment on function gateledger_private.outcomes_of is
  'An artifact''s 20 latest outcomes, in the order that they occurred.';
