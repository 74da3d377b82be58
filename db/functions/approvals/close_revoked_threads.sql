create or replace function gateledger_private.close_revoked_threads()
returns void
language plpgsql volatile
as $$
declare
  v_thread gateledger_private.review_threads;
begin
  -- Revoking a key never waits for its holder. What is passed over cannot be answered, and the next sweep has it.
  for v_thread in
    select left_open.* from gateledger_private.api_keys k, lateral (
      select * from gateledger_private.review_threads t
      where t.principal = 'key:' || k.id and t.state in ('pending_review', 'changes_requested')
        and t.expires_at > statement_timestamp()
      order by t.opened_at limit 1000
      for update skip locked
    ) left_open
    where k.revoked_at is not null
    limit 1000
  loop
    perform gateledger_private.move_thread(v_thread, 'cancelled', 'The key that asked was revoked.');
  end loop;
end
$$;

comment on function gateledger_private.close_revoked_threads is
  'Cancels a batch of the threads that revoked keys left open.';
