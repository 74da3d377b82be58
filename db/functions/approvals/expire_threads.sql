create or replace function gateledger_private.expire_threads()
returns integer
language plpgsql volatile
as $$
declare
  v_thread gateledger_private.review_threads;
  v_count integer := 0;
begin
  -- A locked thread is being answered just now. If that fails, the next sweep has it.
  for v_thread in
    select * from gateledger_private.review_threads t
    where t.state in ('pending_review', 'changes_requested') and t.expires_at <= statement_timestamp()
    order by t.expires_at limit 1000
    for update skip locked
  loop
    perform gateledger_private.enqueue_webhook(gateledger_private.move_thread(v_thread, 'expired'),
      'thread.expired', null);
    v_count := v_count + 1;
  end loop;
  return v_count;
end
$$;

comment on function gateledger_private.expire_threads is
  'Records and announces the expiry of overdue threads, and says how many.';
