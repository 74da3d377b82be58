-- Telling reviewers that a thread is waiting, through the webhooks' outbox.

create or replace function gateledger.add_notice_target(
  url text, group_name text default null, person text default null
)
returns bigint
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_url text := gateledger_private.checked_text('url', url, 2000, required => true);
  v_group text := gateledger_private.name_key(gateledger_private.checked_text('group_name', group_name, 200));
  v_person text := gateledger_private.checked_owner(person);
  v_id bigint;
begin
  -- The URL is a secret, so no message repeats it.
  if v_url !~* '^[a-z][a-z0-9+.-]{0,30}://' then
    perform gateledger_private.fail('invalid_argument', 'The URL does not start with a scheme.',
      'Give an Apprise URL, such as slack://… or mailtos://….');
  elsif v_group is not null and v_person is not null then
    perform gateledger_private.fail('invalid_argument', 'A target is for a group or for a person, and not both.',
      'Add it twice to hear of both.');
  end if;

  -- Adds take turns, so that the same one made twice at once does not double every notice.
  perform pg_advisory_xact_lock(hashtext('gateledger.add_notice_target'));
  select t.id into v_id from gateledger_private.notice_targets t
  where t.url = v_url and t.group_name is not distinct from v_group and t.person is not distinct from v_person;
  if not found then
    insert into gateledger_private.notice_targets (url, group_name, person) values (v_url, v_group, v_person)
    returning id into v_id;
  end if;
  return v_id;
end
$$;

comment on function gateledger.add_notice_target is
  'Has reviewers told, from now on, when a thread waits for them. It is safe to repeat.

  url: An Apprise URL. It is a secret, and no view shows more than its scheme.
  group_name: Tell only of threads that need this group.
  person: Tell only of the threads of this person''s agents. Of an owned key''s call, a target that is for neither its
    owner nor a group that it needs gets only a link.
  returns: The target''s id.';

create or replace function gateledger.remove_notice_target(id bigint)
returns void
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  delete from gateledger_private.notice_targets t where t.id = remove_notice_target.id;
  if not found then
    perform gateledger_private.fail('not_found', format('There is no notice target %s.', id),
      '"gateledger notify list" gives their ids.');
  end if;
end
$$;

comment on function gateledger.remove_notice_target is
  'Stops the notices to a target, and forgets its URL.

  id: The target, as the view notice_targets lists it.
  returns: Nothing.';

create or replace function gateledger_app.notice_urls()
returns table (id bigint, url text)
language sql stable security definer
set search_path = pg_catalog, pg_temp
begin atomic
  select t.id, t.url from gateledger_private.notice_targets t order by t.id;
end;

comment on function gateledger_app.notice_urls is 'For "gateledger notify test", which needs no running server.';

create or replace function gateledger_private.inert(value text, max_length integer)
returns text
language plpgsql immutable strict parallel safe
set standard_conforming_strings = on
as $$
declare
  v_text text := regexp_replace(gateledger_private.clip(value, max_length), '[ \t\r\n]+', ' ', 'g');
begin
  -- Each service has its own markup, so whatever starts a mention or a link in any of them becomes a look-alike.
  v_text := translate(v_text, '@#<>[]&', U&'\FF20\FF03\2039\203A\FF3B\FF3D\FF06');
  v_text := replace(v_text, '//', U&'/\2215');
  -- Many also link a bare host name, and take these four for its dots. A number keeps its decimal point.
  v_text := regexp_replace(v_text, '\.(?=[^\s0-9]|[0-9]+[^\s0-9,])|[\u3002\uff0e\uff61]', U&'\2024', 'g');
  return gateledger_private.visible(v_text);
end
$$;

comment on function gateledger_private.inert is
  'An agent''s text on one line, for a chat or an e-mail, unable to mention anyone or to become a link.';

create or replace function gateledger_private.notice_message(
  target gateledger_private.notice_targets, thread_ids text[], public_url text
)
returns jsonb
language plpgsql stable
as $$
declare
  v_inbox constant text := public_url || '/reviews';
  v_count integer;
  v_entries text[];
  v_briefly text;
begin
  -- Read when it is sent, so that it tells of the current revision, and not of threads already answered.
  with waiting as (
    select t.id, t.request_id, t.expires_at, count(*) over () as total,
      t.owner is null or t.owner = target.person or (
        target.group_name is not null
        and t.requirements @> jsonb_build_array(jsonb_build_object('reviewers', target.group_name))
      ) as is_told,
      row_number() over (partition by t.principal order by t.expires_at, t.id) as turn
    from gateledger_private.review_threads t
    where t.id = any (thread_ids)
      and gateledger_private.state_at(t.state, t.expires_at, statement_timestamp()) = 'pending_review'
    -- Callers take turns, so that one's burst does not push out another's request.
    order by turn, t.expires_at, t.id limit 5
  )
  select max(w.total), array_agg(
    case when w.is_told then concat_ws(e'\n',
      format('%s asks to run %s: "%s"', gateledger_private.inert(r.requested_by, 60),
        gateledger_private.inert(r.tool_name, 60), gateledger_private.inert(r.subject, 120)),
      'It says: "' || gateledger_private.inert(r.summary, 120) || '"',
      concat('Policy: ', gateledger_private.inert(r.reason, 120), ' Risk: ' || r.risk_level || '.'),
      v_inbox || '/' || w.id
    ) else v_inbox || '/' || w.id end
    order by w.turn, w.expires_at, w.id
  ), case max(w.total) when 1 then v_inbox || '/' || min(w.id) else v_inbox end
  into v_count, v_entries, v_briefly
  from waiting w join gateledger_private.approval_requests r on r.id = w.request_id;

  if v_count is null then
    return null;
  end if;
  return jsonb_build_object(
    'title', case v_count when 1 then 'A request is' else v_count || ' requests are' end || ' waiting for review',
    'bodies', array(
      select array_to_string(v_entries[:listed], e'\n\n')
        || case when listed < v_count then format(e'\n\nAnd %s more: %s', v_count - listed, v_inbox) else '' end
      from generate_series(cardinality(v_entries), 1, -1) listed
    ) || v_briefly
  );
end
$$;

comment on function gateledger_private.notice_message is
  'One message about those of some threads that still wait, or null if none does. Nothing in it decides. Services take
  different lengths, so it has several bodies, from the fullest down to a bare link.';

create or replace function gateledger_app.claim_notices(public_url text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  -- Longer than sending may take. If its server dies, another one takes over.
  v_lease_end timestamptz := now() + interval '60 seconds';
  v_target gateledger_private.notice_targets;
  v_ids uuid[];
  v_message jsonb;
  v_claimed jsonb := '[]'::jsonb;
begin
  if pg_is_in_recovery() then
    return v_claimed;
  end if;

  for v_target in
    select * from gateledger_private.notice_targets t
    where t.quiet_until <= now() and exists (
      select from gateledger_private.webhook_outbox o where o.notice_target_id = t.id and o.next_attempt_at <= now()
    )
    for no key update skip locked
  loop
    -- One notice that is due takes the later ones along, which is what makes a burst one message.
    with taken as (
      update gateledger_private.webhook_outbox o set attempts = o.attempts + 1, next_attempt_at = v_lease_end
      where o.id = any (array(
        select unsent.id from gateledger_private.webhook_outbox unsent
        where unsent.notice_target_id = v_target.id and unsent.next_attempt_at is not null
        order by unsent.created_at limit 5000
      ))
      returning o.id, o.body ->> 'thread_id' as thread_id
    )
    select array_agg(id), gateledger_private.notice_message(v_target, array_agg(thread_id), public_url)
    into v_ids, v_message from taken;

    if v_message is null then
      delete from gateledger_private.webhook_outbox o where o.id = any (v_ids);
    else
      update gateledger_private.notice_targets t set quiet_until = v_lease_end where t.id = v_target.id;
      v_claimed := v_claimed
        || (v_message || jsonb_build_object('target', v_target.id, 'url', v_target.url, 'ids', v_ids));
    end if;
  end loop;
  return v_claimed;
end
$$;

comment on function gateledger_app.claim_notices is 'Leases one message for each target that has notices due.';

create or replace function gateledger_app.finish_notice(target bigint, ids uuid[], result text)
returns void
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  -- However many threads open, a target gets at most two messages a minute.
  update gateledger_private.notice_targets t
  set quiet_until = now() + interval '30 seconds', last_result = result
  where t.id = target;

  update gateledger_private.webhook_outbox o set next_attempt_at = gateledger_private.retry_at(o.attempts)
  where o.id = any (ids) and result = 'failed';
  delete from gateledger_private.webhook_outbox o where o.id = any (ids) and result <> 'failed';
end
$$;

comment on function gateledger_app.finish_notice is
  'Records what became of a message: sent, partial, unconfirmed or failed. Only the last is tried again, since somebody
  may have had any of the others.';
