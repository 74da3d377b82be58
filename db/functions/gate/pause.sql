-- Pausing the gate, a key or a task, and what a paused caller is told.

create or replace function gateledger_private.pause_reason(principal text, task_id text)
returns text
language plpgsql stable
as $$
begin
  return (
    select format('%s is paused by %s. Nothing is permitted until it is resumed.',
      case when p.principal = '' then 'The gate' when p.task_id = '' then 'This agent' else 'This task' end,
      p.paused_by)
    from gateledger_private.pauses p
    where p.principal in ('', pause_reason.principal) and p.task_id in ('', pause_reason.task_id)
    order by p.principal, p.task_id, p.by_admin desc
    limit 1
  );
end
$$;

comment on function gateledger_private.pause_reason is
  'Who made the widest pause that holds a caller''s task, in words. Null when none does.';

create or replace function gateledger_private.held_answer(
  caller gateledger_private.principal, task_id text, tool_name text
)
returns jsonb
language plpgsql stable
as $$
declare
  v_request gateledger_private.approval_requests;
begin
  v_request.reason := gateledger_private.pause_reason(caller.id, task_id);
  if v_request.reason is null then
    perform gateledger_private.require_quota(caller);
    return null;
  end if;
  v_request.status := 'reject';
  v_request.task_id := task_id;
  v_request.tool_name := tool_name;
  return gateledger_private.policy_answer(v_request) || '{"next_action": "stop", "paused": true}';
end
$$;

comment on function gateledger_private.held_answer is
  'The answer to a paused proposal, which is no verdict and is not stored. It refuses a key that is over its quota,
  and is null for anyone else.';

create or replace function gateledger_private.paused_principal(key_name text, task_id text)
returns text
language plpgsql stable
as $$
begin
  -- A blank is refused, since a script's unset variable must not choose the whole gate.
  perform gateledger_private.checked_text('key_name', key_name, 200, required => num_nonnulls(key_name, task_id) > 0),
    gateledger_private.checked_text('task_id', task_id, 200, required => task_id is not null);
  if key_name is null then
    return '';
  end if;
  return 'key:' || gateledger_private.live_key_id(key_name);
end
$$;

comment on function gateledger_private.paused_principal is 'Checks what is to be paused, and gives its principal.';

create or replace function gateledger_private.add_pause(key_name text, task_id text, by_admin boolean, paused_by text)
returns boolean
language plpgsql volatile
as $$
declare
  v_principal text := gateledger_private.paused_principal(key_name, task_id);
  v_task_id text := coalesce(gateledger_private.trimmed(task_id), '');
begin
  -- A pause that a crash forgot would let the agents go on.
  perform gateledger_private.commit_durably();

  insert into gateledger_private.pauses (principal, task_id, by_admin, paused_by)
  values (v_principal, v_task_id, add_pause.by_admin, add_pause.paused_by)
  on conflict on constraint pauses_once do nothing;
  if not found then
    return false;
  end if;

  perform pg_notify('gateledger_threads', t.id) from gateledger_private.review_threads t
  where t.state = 'pending_review' and v_principal in ('', t.principal) and v_task_id in ('', t.task_id);
  return true;
end
$$;

comment on function gateledger_private.add_pause is 'Pauses, and wakes the polls that wait. False for a repeat.';

create or replace function gateledger.pause(key_name text default null, task_id text default null)
returns boolean
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_who text := coalesce(substring(current_setting('application_name') from '^gateledger as (.+)'), session_user);
begin
  return gateledger_private.add_pause(key_name, task_id, true, format('the operator (%s)', v_who));
end
$$;

comment on function gateledger.pause is
  'Permits nothing from its commit until resume. A request is answered reject with next_action stop, and is not stored.
  A token is refused and stays unspent. Open threads stay open. An owner cannot lift this pause.

  key_name: The key to pause. Without it, the whole gate is paused, for database logins too.
  task_id: One task of that key, which need not have begun.
  returns: False if an admin had paused just this already.';

create or replace function gateledger.resume(key_name text default null, task_id text default null)
returns boolean
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_principal text := gateledger_private.paused_principal(key_name, task_id);
begin
  delete from gateledger_private.pauses p
  where p.principal = v_principal and p.task_id = coalesce(gateledger_private.trimmed(resume.task_id), '');
  return found;
end
$$;

comment on function gateledger.resume is
  'Lifts the pause of just this, whoever made it. A wider or a narrower pause stays.

  key_name: The key that was paused. Without it, the whole gate.
  task_id: The task of that key that was paused.
  returns: False if there was no such pause.';

create or replace function gateledger_private.may_pause(
  person gateledger_private.people, key gateledger_private.api_keys
)
returns boolean
language sql immutable parallel safe
return person.admin or coalesce(key.owner = person.name, false);

comment on function gateledger_private.may_pause is 'An admin may pause anything, and an owner their own key.';

create or replace function gateledger_app.pause_as_person(key_name text, task_id text)
returns boolean
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_person gateledger_private.people := gateledger_private.presented_person();
begin
  -- Someone else's key is refused like one that does not exist.
  if not gateledger_private.may_pause(v_person, (
    select k from gateledger_private.api_keys k where k.name = key_name and k.revoked_at is null
  )) then
    perform gateledger_private.fail('forbidden', 'You can stop only your own agents.', 'Ask an admin.');
  end if;
  return gateledger_private.add_pause(key_name, task_id, v_person.admin, v_person.name);
end
$$;

comment on function gateledger_app.pause_as_person is 'A signed-in person presses Stop. False for a repeat.';

create or replace function gateledger_private.pauses_seen(person gateledger_private.people)
returns table (id bigint, key_name text, task_id text, paused_by text, paused_at timestamptz, may_resume boolean)
language sql stable
begin atomic
  select p.id, p.key_name, p.task_id, p.paused_by, p.paused_at,
    gateledger_private.may_pause(person, k) and (person.admin or not p.by_admin)
  from gateledger.pauses p
  left join gateledger_private.api_keys k on k.name = p.key_name and k.revoked_at is null
  where person.admin or (
    (k.owner is null or k.owner = person.name)
    -- A task from before the key changed hands is its earlier owner's.
    and (p.task_id is null or p.paused_at > coalesce(k.owner_changed_at, '-infinity'))
  );
end;

comment on function gateledger_private.pauses_seen is
  'The pauses that a person is shown: of the gate, of services and of their own keys. An admin is shown all.';

create or replace function gateledger_app.resume_as_person(pause_id text)
returns boolean
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_person gateledger_private.people := gateledger_private.presented_person();
  v_pause record;
begin
  -- By its id, so that a page drawn earlier cannot lift a pause that was made since.
  select * into v_pause from gateledger_private.pauses_seen(v_person) p where p.id::text = pause_id;
  if not found then
    return false;
  elsif not v_pause.may_resume then
    perform gateledger_private.fail('forbidden', 'Only an admin can lift this pause.', 'Ask one of them.');
  end if;
  delete from gateledger_private.pauses p where p.id = v_pause.id;
  return found;
end
$$;

comment on function gateledger_app.resume_as_person is 'A signed-in person lifts one pause. False if it is gone.';
