create or replace function gateledger_private.index_batch(size integer default 1)
returns integer
language plpgsql volatile
-- A queue is mostly empty pages, which only its index skips.
set enable_seqscan = off
set jit = off
as $$
begin
  if not exists (select from gateledger_private.index_queue q where q.id > 0) then
    return 0;
  elsif not pg_try_advisory_xact_lock(gateledger_private.index_lock()) then
    return 0;
  end if;

  return cardinality(gateledger_private.index_decisions(array(
    select q.id from gateledger_private.index_queue q
    order by q.id limit gateledger_private.batch_entries() * size
  ), size));
end
$$;

comment on function gateledger_private.index_batch is
  'Indexes the oldest queued decisions, as many as fit "size" batches, and says how many.
  While another transaction is indexing, it does nothing.';
