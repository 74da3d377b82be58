create or replace function gateledger_private.enqueue_notices()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  if not exists (select from gateledger_private.notice_targets) then
    return null;
  end if;
  insert into gateledger_private.webhook_outbox (notice_target_id, body, next_attempt_at)
  -- A short wait, in which the rest of a burst arrives.
  select t.id, jsonb_build_object('thread_id', new.id), now() + interval '2 seconds'
  from gateledger_private.notice_targets t
  join gateledger_private.approval_requests r on r.id = new.request_id
  where t.group_name is null or t.group_name in (
    select gateledger_private.name_key(needed ->> 'reviewers') from jsonb_array_elements(r.requirements) needed
  )
  -- A target that is being removed is then passed over, and cannot fail the request.
  for key share of t;
  return null;
end
$$;

comment on function gateledger_private.enqueue_notices is
  'Puts a notice in the outbox for each target that a thread concerns.';

create or replace trigger review_threads_notice_opened
after insert on gateledger_private.review_threads
for each row when (new.state = 'pending_review') execute function gateledger_private.enqueue_notices();

create or replace trigger review_threads_notice_revised
after update on gateledger_private.review_threads
for each row when (new.state = 'pending_review' and new.request_id <> old.request_id)
execute function gateledger_private.enqueue_notices();
