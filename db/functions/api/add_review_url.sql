create or replace function gateledger_app.add_review_url(result jsonb, pages_url text)
returns jsonb
language sql stable parallel safe
return case
  when jsonb_typeof(result -> 'next_action') = 'string'
  then result || jsonb_build_object('review_url', pages_url || '/reviews/' || (result ->> 'thread_id'))
  else result
end;

comment on function gateledger_app.add_review_url is
  'A decision with the address where a person answers it, which is null without a thread. Other results are unchanged.';
