create or replace function gateledger_private.require_open(thread gateledger_private.review_threads)
returns void
language plpgsql stable
as $$
begin
  if thread.state not in ('pending_review', 'changes_requested') then
    perform gateledger_private.fail('not_pending', format('The thread %s is closed: %s.', thread.id, case thread.state
      when 'allow' then 'policy allowed its revision'
      when 'reject' then 'policy rejected its revision'
      when 'expired' then 'it expired'
      else 'it was ' || thread.state
    end), 'Another call needs a new request.');
  end if;
end
$$;

comment on function gateledger_private.require_open is 'Refuses a change to a closed thread.';
