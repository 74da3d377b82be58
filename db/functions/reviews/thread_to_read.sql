create or replace function gateledger_private.thread_to_read(thread_id text)
returns gateledger_private.review_threads
language plpgsql stable
as $$
declare
  v_thread gateledger_private.review_threads;
begin
  select * into v_thread from gateledger_private.review_threads t where t.id = thread_id;
  if not found then
    perform gateledger_private.fail('not_found', format('There is no thread %s.', gateledger_private.quoted(thread_id)),
      'Check the link, or look in the list of reviews.');
  end if;
  return v_thread;
end
$$;

comment on function gateledger_private.thread_to_read is 'The thread with this id, whoever opened it.';
