-- What maintenance does for threads and approvals whose time is up, or whose key or policy has changed.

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

create or replace function gateledger_private.lapse_approvals()
returns void
language plpgsql volatile
as $$
begin
  with lapsed as (
    update gateledger_private.review_threads t set approval = 'lapsed'
    where t.id = any (array(
      select due.id from gateledger_private.review_threads due
      where due.approval = 'unspent' and due.approval_expires_at <= statement_timestamp()
      order by due.approval_expires_at limit 1000
      for update skip locked
    ))
    returning t.principal, t.owner, t.task_id, t.id
  )
  insert into gateledger_private.task_events (principal, owner, task_id, thread_id, source, event_type)
  select l.principal, l.owner, l.task_id, l.id, 'gate', 'approval.lapsed' from lapsed l;
end
$$;

comment on function gateledger_private.lapse_approvals is 'Records a batch of the approvals that ran out unused.';

create or replace function gateledger_private.close_revoked_threads()
returns void
language plpgsql volatile
as $$
declare
  v_thread gateledger_private.review_threads;
begin
  -- Revoking a key never waits for its holder. What is passed over cannot be answered, and the next sweep has it.
  for v_thread in
    select left_open.* from gateledger_private.api_keys k, lateral (
      select * from gateledger_private.review_threads t
      where t.principal = 'key:' || k.id and t.state in ('pending_review', 'changes_requested')
        and t.expires_at > statement_timestamp()
        and (k.revoked_at is not null or t.owner is distinct from k.owner or t.opened_at < k.owner_changed_at)
      order by t.opened_at limit 1000
      for update skip locked
    ) left_open
    where k.revoked_at is not null or k.owner_changed_at is not null
    limit 1000
  loop
    perform gateledger_private.move_thread(v_thread, 'cancelled', 'The key that asked '
      || case when gateledger_private.is_revoked(v_thread.principal) then 'was revoked.' else 'changed hands.' end);
  end loop;
end
$$;

comment on function gateledger_private.close_revoked_threads is
  'Cancels a batch of the threads that keys left open when they were revoked or changed hands.';

create or replace function gateledger_private.rejudge_threads()
returns void
language plpgsql volatile
as $$
declare
  v_version integer := (select max(p.version) from gateledger_private.policy_versions p);
  v_thread gateledger_private.review_threads;
  v_requirements jsonb;
  v_until timestamptz := clock_timestamp() + interval '200 milliseconds';
begin
  for v_thread in
    select * from gateledger_private.review_threads t
    where t.state in ('pending_review', 'changes_requested') and t.judged_under < v_version
    order by t.judged_under limit 200
    for update skip locked
  loop
    select (gateledger_private.ruling_in_force(r, locking => false)).requirements into v_requirements
    from gateledger_private.approval_requests r where r.id = v_thread.request_id;
    update gateledger_private.review_threads t set requirements = v_requirements, judged_under = v_version
    where t.id = v_thread.id;
    exit when clock_timestamp() > v_until;
  end loop;
end
$$;

comment on function gateledger_private.rejudge_threads is
  'Brings a batch of open threads'' requirements up to a new policy, for the inbox. An answer never rests on this copy:
  it asks the policy in force.';
