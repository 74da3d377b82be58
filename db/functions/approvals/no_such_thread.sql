create or replace function gateledger_private.no_such_thread(thread_id text)
returns void
language sql stable
return gateledger_private.fail('not_found', format('There is no thread %s.', gateledger_private.quoted(thread_id)),
  'A thread is seen only by the caller that opened it, under its own task.');

comment on function gateledger_private.no_such_thread is
  'One refusal for a thread that is absent and one that is someone else''s.';
