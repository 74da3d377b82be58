create or replace function gateledger_app.sealing_backlog()
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
-- The queue's statistics mostly say that it is empty. Whatever they say, only the ends of its index are to be read.
set enable_seqscan = off
set enable_sort = off
set jit = off
as $$
begin
  return (
    select jsonb_build_object(
      'waiting', case
        when count(*) < 1000 then count(*)
        else (select q.id from gateledger_private.seal_queue q order by q.id desc limit 1) - max(head.id) + 1000
      end,
      'oldest_seconds', greatest(round(extract(epoch from statement_timestamp() - min(head.queued_at)), 1), 0)
    )
    from (select q.id, q.queued_at from gateledger_private.seal_queue q order by q.id limit 1000) head
  );
end
$$;

comment on function gateledger_app.sealing_backlog is
  'How many rows wait for their seal, and for how long the oldest has. Past the first 1,000 it goes by their ids, so
  writes that were rolled back count too.';
