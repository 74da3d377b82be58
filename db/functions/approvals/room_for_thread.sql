create or replace function gateledger_private.room_for_thread(principal text, most integer)
returns bigint
language plpgsql volatile
as $$
declare
  v_number bigint := nextval('gateledger_private.threads_opened');
  v_open bigint;
begin
  -- The caller has at most as many as when it last opened one, and all that anyone has opened since. So they are
  -- counted only when that could pass the limit. There is no lock: requests at one moment can pass it by their number.
  select t.open_offset + v_number into v_open from gateledger_private.review_threads t
  where t.principal = room_for_thread.principal and t.state in ('pending_review', 'changes_requested')
  order by t.opened_at desc limit 1;
  if not found then
    return 1 - v_number;
  elsif v_open between 1 and most then
    return v_open - v_number;
  end if;

  select count(*) + 1 into v_open from gateledger_private.review_threads t
  where t.principal = room_for_thread.principal and t.state in ('pending_review', 'changes_requested')
    and t.expires_at > now();
  if v_open > most then
    perform gateledger_private.fail('too_many', format('This caller has %s open threads, which is the limit.', most),
      'Wait for reviews, cancel some, or raise max_open_threads in the policy.');
  end if;
  return v_open - v_number;
end
$$;

comment on function gateledger_private.room_for_thread is
  'Refuses a caller that has the most open threads that it may. Otherwise it gives the new thread''s open_offset.';
