create or replace function gateledger_private.mark_heard(thread gateledger_private.review_threads)
returns void
language plpgsql volatile
as $$
begin
  if thread.state = 'changes_requested' then
    perform gateledger_private.move_thread(thread, 'cancelled',
      'The agent heard the request for changes, and will make a new request if it goes on.');
  elsif thread.state = 'rejected' and not thread.heard then
    update gateledger_private.review_threads t set heard = true where t.id = thread.id;
  end if;
end
$$;

comment on function gateledger_private.mark_heard is
  'Ends a locked thread whose rejection or request for changes has reached an agent that does not revise.';
