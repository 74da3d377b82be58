create or replace function gateledger_private.index_backlog()
returns jsonb
language plpgsql stable
-- A queue is mostly empty pages, which only its index skips.
set enable_seqscan = off
set jit = off
as $$
begin
  return (
    select jsonb_build_object(
      'waiting', count(*),
      'oldest_seconds', greatest(round(extract(epoch from statement_timestamp() - min(q.queued_at)), 1), 0)
    )
    from (select q.queued_at from gateledger_private.index_queue q order by q.id limit 1000) q
  );
end
$$;

comment on function gateledger_private.index_backlog is
  'How many decisions wait to be indexed, counted up to 1,000, and for how long the oldest has.';
