create or replace function gateledger_private.live_matches(draft gateledger_private.gate_decisions)
returns bigint[]
language plpgsql stable
-- Its plan is kept while the import makes a small table large.
set enable_seqscan = off
as $$
declare
  v_url text := rtrim(draft.artifact_url, '/');
begin
  if v_url is null then
    return (
      select array_agg(d.id order by d.id) from gateledger_private.gate_decisions d
      where d.payload = draft.payload and d.gate = draft.gate
        and d.artifact_url is null and d.recorded_via <> 'import' and d.gate <> 'tool_call'
    );
  end if;
  -- Surface and verdict are not compared: gates have recorded under the wrong one, and changed their minds.
  return (
    select array_agg(d.id order by d.id) from gateledger_private.gate_decisions d
    where d.artifact_url in (v_url, v_url || '/') and d.gate = draft.gate and d.recorded_via <> 'import'
      and coalesce(abs(d.decided_at - draft.decided_at) <= 1, d.payload = draft.payload)
  );
end
$$;

comment on function gateledger_private.live_matches is
  'The rows recorded live on an entry''s artifact within a day of it or, when it lacks either artifact or date, with its very content.';
