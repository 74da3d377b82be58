create or replace function gateledger_private.index_batch(size integer default 1)
returns integer
language plpgsql volatile
-- A queue is mostly empty pages, which only its index skips.
set enable_seqscan = off
set jit = off
as $$
declare
  v_ids bigint[];
begin
  if not exists (select from gateledger_private.index_queue q where q.id > 0) then
    return 0;
  elsif not pg_try_advisory_xact_lock(gateledger_private.index_lock()) then
    return 0;
  end if;

  v_ids := array(
    select q.id
    from (
      select q.id, sum(q.bytes) over (order by q.id) - q.bytes as bytes_before
      from gateledger_private.index_queue q order by q.id limit 256 * size
    ) q
    where q.bytes_before < 2500000 * size
  );
  return cardinality(gateledger_private.index_decisions(v_ids, 30000 * size));
end
$$;

comment on function gateledger_private.index_batch is
  'Indexes the oldest queued decisions, and says how many: at most 256, 2.5 MB or 30,000 distinct words, times size.
  While another transaction is indexing, it does nothing.';
