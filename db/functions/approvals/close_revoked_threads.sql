create or replace function gateledger_private.close_revoked_threads()
returns void
language plpgsql volatile
as $$
declare
  v_thread gateledger_private.review_threads;
begin
  -- Revoking a key never waits for its holder. What is passed over cannot be answered, and the next sweep has it.
  for v_thread in
    select * from gateledger_private.review_threads t
    where t.state in ('pending_review', 'changes_requested') and t.expires_at > statement_timestamp()
      and t.principal = any (array(
        select 'key:' || k.id from gateledger_private.api_keys k where k.revoked_at is not null
      ))
    limit 1000
    for update skip locked
  loop
    perform gateledger_private.move_thread(v_thread, 'cancelled', 'The key that asked was revoked.');
  end loop;
end
$$;

comment on function gateledger_private.close_revoked_threads is
  'Cancels a batch of the threads that revoked keys left open.';
