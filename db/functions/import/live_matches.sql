create or replace function gateledger_private.live_matches(draft gateledger_private.gate_decisions, unredacted jsonb)
returns bigint[]
language plpgsql stable
-- Its plans are kept while the import makes a small table large, so "offset 0" also leaves each just one index.
set enable_seqscan = off
as $$
declare
  v_url text := rtrim(draft.artifact_url, '/');
  -- A row of schema version 1 or 2 may hold a credential.
  v_contents jsonb[] := array_remove(array[draft.payload, unredacted], null);
begin
  if v_url is null then
    return (
      select array_agg(d.id order by d.id)
      from unnest(v_contents) content, lateral (
        select s.id, s.gate from gateledger_private.gate_decisions s
        where s.payload = content and s.artifact_url is null and s.recorded_via <> 'import'
          and s.gate <> 'tool_call' offset 0
      ) d
      where d.gate = draft.gate
    );
  end if;
  -- Surface and verdict are not compared: gates have recorded under the wrong one, and changed their minds.
  return (
    select array_agg(d.id order by d.id)
    -- Rows of schema version 1 lack a URL's closing bracket.
    from unnest(array[v_url, v_url || '/', nullif(rtrim(v_url, '.,;:)]'), v_url)]) spelling,
      gateledger_private.decisions_on(spelling) d
    where d.gate = draft.gate and d.recorded_via <> 'import' and d.is_retraction is null
      and coalesce(abs(d.decided_at - draft.decided_at) <= 1, d.payload = any (v_contents))
  );
end
$$;

comment on function gateledger_private.live_matches is
  'The rows recorded live on an entry''s artifact within a day of it or, when it lacks either artifact or date, with
  its very content.';
