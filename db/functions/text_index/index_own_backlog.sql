create or replace function gateledger_private.index_own_backlog(principal text)
returns void
language plpgsql volatile
set lock_timeout = '1s'
as $$
declare
  v_after bigint := gateledger_private.indexed_through();
  v_ids bigint[];
begin
  if not pg_try_advisory_xact_lock(gateledger_private.index_lock()) then
    -- Every search reads the queue, so a caller who outruns the indexing by far is slowed to its pace.
    if (select sum(q.bytes) < 10000000 from gateledger_private.own_backlog(principal, v_after, 1000) q) then
      return;
    end if;
    perform pg_advisory_xact_lock(gateledger_private.index_lock());
  end if;

  v_ids := gateledger_private.index_decisions(array(
    select q.id from gateledger_private.own_backlog(principal, v_after, gateledger_private.batch_entries()) q
  ), size => 1);
  perform set_config('gateledger.indexed_through', v_ids[cardinality(v_ids)]::text, true);
exception when serialization_failure or lock_not_available or deadlock_detected then
  -- Indexing changes no result, so it can be left to the caller's next write.
  null;
end
$$;

comment on function gateledger_private.index_own_backlog is
  'Indexes a batch of one caller''s own queued decisions, for when maintenance does not run or does not keep up.';
