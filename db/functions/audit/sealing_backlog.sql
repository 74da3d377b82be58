create or replace function gateledger_app.sealing_backlog()
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
-- After a large import the queue is mostly empty pages, which only its index skips.
set enable_seqscan = off
set jit = off
as $$
begin
  return (
    select jsonb_build_object(
      'waiting', count(*),
      'oldest_seconds', greatest(round(extract(epoch from statement_timestamp() - min(q.queued_at)), 1), 0)
    )
    from gateledger_private.seal_queue q
    where q.id > 0
  );
end
$$;

comment on function gateledger_app.sealing_backlog is
  'How many rows wait for their seal, and for how long the oldest has.';
