create or replace function gateledger_private.inbox_row(thread_id text)
returns jsonb
language plpgsql stable
as $$
declare
  v_thread gateledger_private.review_threads := gateledger_private.thread_to_read(thread_id);
  v_request gateledger_private.approval_requests;
begin
  select * into strict v_request from gateledger_private.approval_requests r where r.id = v_thread.request_id;

  return gateledger_private.thread_json(v_thread, v_request) || jsonb_build_object(
    'gist', (
      select coalesce(jsonb_object_agg(gateledger_private.clip(key, 40), gateledger_private.clip(value, 120)), '{}')
      from (select * from jsonb_each_text(v_request.payload) limit 12) first_keys
    ),
    'identical', (select count(*) from gateledger_private.identical_threads(v_thread)),
    'requirements', v_thread.requirements,
    'votes', case
      when v_thread.state = 'pending_review' and v_thread.requirements is not null
      then cardinality(gateledger_private.voters(v_request.id, v_thread.requirements))
    end,
    'was_rejected', gateledger_private.earlier_rejection(v_thread) is not null,
    'outcome', gateledger_private.thread_outcome(v_thread)
  );
end
$$;

comment on function gateledger_private.inbox_row is
  'A thread as the inbox lists it, with the start of its payload''s first few values.';
