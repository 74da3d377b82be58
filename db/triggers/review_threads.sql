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
  from gateledger_private.notice_targets t, jsonb_build_array(jsonb_build_object('reviewers', t.group_name)) its_group
  where (t.person is null or t.person = new.owner) and case
    when new.request_id is distinct from old.request_id then t.group_name is null or new.requirements @> its_group
    -- The proposal is the same, and a new policy wants other people for it.
    else t.group_name is not null and new.requirements @> its_group and (old.requirements @> its_group) is not true
  end
  -- A target that is being removed is then passed over, and cannot fail the request.
  for key share of t;
  return null;
end
$$;

comment on function gateledger_private.enqueue_notices is
  'Puts a notice in the outbox for each target that a new proposal concerns, or that an open one has come to concern.';

create or replace trigger review_threads_notice
after insert or update of request_id, requirements on gateledger_private.review_threads
for each row when (new.state = 'pending_review') execute function gateledger_private.enqueue_notices();
