-- The operator erases a call, a task, or whatever holds a text.

create or replace function gateledger_private.check_erasure(
  reason text, request_id bigint, task_id text, containing text
)
returns void
language plpgsql stable
as $$
begin
  -- No message here may quote the text.
  if num_nonnulls(request_id, task_id, containing) <> 1 then
    perform gateledger_private.fail('invalid_argument', 'Give one of request_id, task_id and containing.',
      'Each erasure has one of them.');
  elsif length(containing) < 8 or (containing is not null and gateledger_private.trimmed(containing) is null) then
    perform gateledger_private.fail('invalid_argument', 'The text is blank, or has fewer than 8 characters.',
      'So little could match calls that you mean to keep. Give more of it, or erase by request or by task.');
  elsif strpos(reason, containing) > 0 then
    perform gateledger_private.fail('invalid_argument', 'The reason holds the text, and is kept for good.',
      'Say why without it.');
  end if;
end
$$;

comment on function gateledger_private.check_erasure is
  'Refuses an erasure that is unclear or too wide, or that would store its text again.';

create or replace function gateledger_private.chosen_rows(
  request_id bigint, task_id text, containing text,
  out requests bigint[], out events bigint[], out token_uses bigint[], out remains jsonb
)
language plpgsql stable
as $$
begin
  remains := '[]';
  if request_id is not null then
    requests := array(select r.id from gateledger_private.approval_requests r where r.id = request_id);
  elsif task_id is not null then
    requests := array(select r.id from gateledger_private.approval_requests r where r.task_id = chosen_rows.task_id);
    events := array(select e.id from gateledger_private.task_events e where e.task_id = chosen_rows.task_id);
    token_uses := array(select u.id from gateledger_private.token_uses u where u.task_id = chosen_rows.task_id);
  else
    with held as materialized (select * from gateledger_private.holders(containing))
    select
      array(
        select case h.kind
          when 'request' then h.id::bigint
          when 'review' then (select v.request_id from gateledger_private.reviews v where v.id = h.id::bigint)
          else (select t.request_id from gateledger_private.review_threads t where t.id = h.id)
        end
        from held h where h.can_erase and h.kind in ('request', 'review', 'thread')
      ),
      array(select h.id::bigint from held h where h.can_erase and h.kind = 'event'),
      array(select h.id::bigint from held h where h.can_erase and h.kind = 'token_use'),
      to_jsonb(array(
        select jsonb_build_object('table', h.table_name, 'column', h.column_name, 'count', count(*),
          'ids', coalesce((array_agg(h.id order by length(h.id), h.id)
            filter (where strpos(h.id, containing) = 0))[:10], '{}'))
        from held h where not h.can_erase group by h.table_name, h.column_name order by h.table_name, h.column_name
      ))
    into requests, events, token_uses, remains;
  end if;

  if cardinality(requests || events || token_uses) > 0 then
    return;
  elsif containing is null then
    perform gateledger_private.fail('not_found',
      format('There is no %s.', coalesce('request ' || request_id, 'task ' || gateledger_private.quoted(task_id))),
      'The Activity page and gateledger.requests list them.');
  elsif remains = '[]' then
    perform gateledger_private.fail('not_found', 'Nothing holds that text.',
      'It must match exactly, in its letter case too. Nothing was erased.');
  end if;
  perform gateledger_private.fail('not_found', format('That text is only where it cannot be erased: %s.', (
    select string_agg(format('%s.%s %s', p ->> 'table', p ->> 'column', translate(p ->> 'ids', '"', '')), ', ')
    from jsonb_array_elements(remains) p
  )), 'Facts, ratings, notes and policies are kept for good. Nothing was erased.');
end
$$;

comment on function gateledger_private.chosen_rows is
  'The rows that an operator names, and where a text would remain. It fails when there are none.';

create or replace function gateledger_private.reports_of(request_ids bigint[])
returns bigint[]
language sql stable
return array(
  select e.id from gateledger_private.approval_requests r
  join gateledger_private.task_events e on e.principal = r.principal
    and left(e.payload ->> 'gate_request_id', 20) = r.id::text and e.payload ->> 'gate_request_id' is not null
    and e.event_type in ('tool.succeeded', 'tool.failed', 'tool.ran')
  where r.id = any (request_ids)
  union
  select e.id from gateledger_private.approval_requests r
  join gateledger_private.task_events e on e.principal = r.principal
    and left(e.payload ->> 'thread_id', 40) = r.thread_id and e.payload ->> 'thread_id' is not null
    and e.event_type in ('tool.succeeded', 'tool.failed')
  where r.id = any (request_ids)
);

comment on function gateledger_private.reports_of is 'The events in which an agent said how some calls went.';

create or replace function gateledger_private.refusals_of(request_ids bigint[])
returns bigint[]
language sql stable
return array(
  select distinct u.id from gateledger_private.approval_requests r
  join gateledger_private.token_uses u
    on u.principal = r.principal and u.task_id = r.task_id and u.payload_sha256 = r.call_digest
  where r.id = any (request_ids) and u.refusal is not null
);

comment on function gateledger_private.refusals_of is
  'The refused attempts to run some calls. One with a wrong token names no review of theirs, but holds their digest.';

create or replace function gateledger_private.erasure_plan(
  request_ids bigint[], thread_ids text[], event_ids bigint[], token_use_ids bigint[]
)
returns jsonb
language sql stable
begin atomic
  with going as (select * from gateledger_private.rows_to_erase(request_ids, thread_ids, event_ids, token_use_ids))
  select jsonb_build_object(
    'erasure_id', null,
    'count', (select coalesce(sum(cardinality(g.ids)), 0) from going g),
    'rows', (select coalesce(jsonb_object_agg(g.kind, cardinality(g.ids)), '{}') from going g),
    'calls', array(
      select jsonb_build_object('id', r.id, 'created_at', gateledger_private.utc(r.created_at),
        'requested_by', r.requested_by, 'tool_name', r.tool_name, 'thread_id', r.thread_id)
      from gateledger_private.approval_requests r
      where r.id in (select unnest(g.ids) from going g where g.kind = 'request') order by r.id limit 20
    ),
    'live_threads', (
      select count(*) from gateledger_private.review_threads t
      where t.id = any (thread_ids) and gateledger_private.is_live(t)
    )
  );
end;

comment on function gateledger_private.erasure_plan is 'What an erasure would remove and end, told in facts alone.';

create or replace function gateledger.erase(
  reason text, request_id bigint default null, task_id text default null, containing text default null,
  dry_run boolean default false
)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
-- A plan that is made for its parameters spells them out, and auto_explain would log the text.
set plan_cache_mode = force_generic_plan
as $$
declare
  v_reason text := gateledger_private.checked_text('reason', reason, 1000, required => true);
  v_task_id text := gateledger_private.checked_text('task_id', task_id, 200);
  v_chosen record;
  v_threads text[];
  v_requests bigint[];
  v_events bigint[];
  v_uses bigint[];
  v_plan jsonb;
begin
  perform gateledger_private.check_erasure(reason, request_id, v_task_id, containing);
  v_chosen := gateledger_private.chosen_rows(request_id, v_task_id, containing);
  v_threads := array(
    select distinct r.thread_id from gateledger_private.approval_requests r
    where r.id = any (v_chosen.requests) and r.thread_id is not null);

  if dry_run is false then
    if current_setting('transaction_isolation') in ('repeatable read', 'serializable') then
      perform gateledger_private.fail('invalid_argument',
        'An erasure must find every message of a thread, and this transaction''s snapshot may miss some.',
        'Erase after: begin isolation level read committed;');
    end if;
    perform pg_advisory_xact_lock(gateledger_private.erasing_lock());
    -- An answer, a revision or a spend has now either committed, and is erased too, or will find its thread ended.
    perform from gateledger_private.review_threads t where t.id = any (v_threads) order by t.id for update;
  end if;

  v_requests := v_chosen.requests
    || array(select r.id from gateledger_private.approval_requests r where r.thread_id = any (v_threads));
  v_events := v_chosen.events || gateledger_private.reports_of(v_requests);
  v_uses := v_chosen.token_uses || gateledger_private.refusals_of(v_requests);
  v_plan := gateledger_private.erasure_plan(v_requests, v_threads, v_events, v_uses)
    || jsonb_build_object('remains', v_chosen.remains);
  if dry_run is not false then
    return v_plan;
  end if;
  return v_plan || gateledger_private.erase_rows(coalesce('request ' || request_id, 'task ' || v_task_id, 'a text'),
    v_reason, v_requests, v_threads, v_events, v_uses);
end
$$;

comment on function gateledger.erase is
  'Removes contents for good, keeps the facts, and seals who did it and why. A call goes whole: its revisions,
  reviewers'' messages, reports and every copy. Its thread is cancelled, and its token and standing approval end.
  Give one of request_id, task_id and containing. It needs read committed.

  reason: Why, in at most 1,000 characters. It is kept for good.
  request_id: A request''s id, as in gateledger.requests.
  task_id: A task, whichever callers used that name, with all of its events.
  containing: An exact text of 8 characters or more. Postgres may log what is sent to it, so prefer "gateledger erase",
    which masks the text.
  dry_run: Only say what would go.
  returns: erasure_id (in admin_events, or null if nothing went), count, rows (counts by kind), calls (the first 20),
    live_threads (how many it ends), and remains, the places that hold the text and cannot be erased.';
