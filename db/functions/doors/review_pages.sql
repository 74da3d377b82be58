-- The data of the inbox, a thread, and several threads together.

create or replace function gateledger_private.filter_in(query text)
returns gateledger_private.inbox_filter
language sql stable
return jsonb_populate_record(null::gateledger_private.inbox_filter,
  gateledger_private.checked_filters('inbox', gateledger_private.parse_json('The query', query)));

comment on function gateledger_private.filter_in is 'The inbox''s filters in a URL''s query, which is given as JSON.';

create or replace function gateledger_private.inbox_row(
  thread_id text, filter gateledger_private.inbox_filter, person gateledger_private.people
)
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
      -- A long value keeps its end too, which in a path is the file's name.
      select coalesce(jsonb_object_agg(gateledger_private.clip(key, 40),
        case when length(value) > 120 then left(value, 69) || '…' || right(value, 50) else value end), '{}')
      from (select * from jsonb_each_text(v_request.payload) limit 12) first_keys
    ),
    'identical', (
      select count(*) from gateledger_private.identical_threads(v_thread, filter, person)
      where (filter).closed is not true
    ),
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
  'A thread as the inbox lists it, with the ends of its payload''s first few values.';

create or replace function gateledger_app.reviews_page(token text, query text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
  v_query jsonb := gateledger_private.parse_json('The query', query);
  v_given jsonb := gateledger_private.checked_filters('inbox', v_query);
  v_filter gateledger_private.inbox_filter := jsonb_populate_record(null::gateledger_private.inbox_filter, v_given);
  v_page gateledger_private.page :=
    gateledger_private.numbered_page((v_given -> 'page')::integer, coalesce((v_given -> 'per_page')::integer, 50));
  v_ids text[];
begin
  v_filter.mine := coalesce(v_filter.mine, true) and v_filter.closed is not true;
  v_ids := gateledger_private.inbox(
    v_filter, gateledger_private.presented_person(), v_page.skip + v_page.size + 1, is_grouped => true);
  return v_viewer || jsonb_build_object(
    'now', gateledger_private.utc(statement_timestamp()),
    'filter', v_filter,
    'warnings', gateledger_private.unknown_name_warnings(v_query, gateledger_private.filter_names('inbox')),
    'page', v_page.skip / v_page.size + 1,
    'continues', cardinality(v_ids) > v_page.skip + v_page.size,
    'threads', array(
      select gateledger_private.inbox_row(id, v_filter, gateledger_private.presented_person())
      from (select unnest(v_ids) limit v_page.size offset v_page.skip) listed (id)
    )
  );
end
$$;

comment on function gateledger_app.reviews_page is 'The reviewers'' inbox, or the closed threads, for a URL''s query.';

create or replace function gateledger_app.next_thread(token text, query text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
  v_filter gateledger_private.inbox_filter := gateledger_private.filter_in(query);
begin
  v_filter.closed := false;
  v_filter.mine := true;
  return v_viewer || jsonb_build_object(
    'thread_id', (gateledger_private.inbox(v_filter, gateledger_private.presented_person(), 1, is_grouped => true))[1]
  );
end
$$;

comment on function gateledger_app.next_thread is
  'The most urgent thread that waits for this person''s answer, within the filters of a URL''s query.';

create or replace function gateledger_private.revision_seen(
  thread gateledger_private.review_threads, reviewer text, named text, shown bigint[]
)
returns jsonb
language plpgsql stable
as $$
begin
  return (
    select jsonb_build_object(
      'revision_id', r.revision_id, 'tool_name', r.tool_name, 'subject', r.subject, 'payload', r.payload::text
    )
    from gateledger_private.approval_requests r
    where r.id = (
      select earlier.id from gateledger_private.approval_requests earlier
      where earlier.thread_id = thread.id and earlier.id < thread.request_id
      order by
        earlier.revision_id is not distinct from named desc,
        earlier.id = any (shown) or exists (
          select from gateledger_private.reviews v
          where v.request_id = earlier.id and v.reviewer = revision_seen.reviewer offset 0
        ) desc,
        earlier.id desc
      limit 1
    )
  );
end
$$;

comment on function gateledger_private.revision_seen is
  'The earlier revision to compare with: the one named, else the last that this person was shown or answered, else the
  one before the current.';

create or replace function gateledger_app.review_page(
  token text, thread_id text, query text, answered_revision text, shown_requests bigint[]
)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
  v_person gateledger_private.people := gateledger_private.presented_person();
  v_query jsonb := gateledger_private.parse_json('The query', query);
  v_page integer := coalesce((gateledger_private.checked_filters('timeline', v_query) -> 'timeline_page')::integer, 1);
  v_thread gateledger_private.review_threads := gateledger_private.thread_to_read(thread_id);
  v_request gateledger_private.approval_requests;
begin
  select * into strict v_request from gateledger_private.approval_requests r where r.id = v_thread.request_id;

  -- Payloads go as text, so that the page shows the digits that the token will be bound to.
  return v_viewer || jsonb_build_object(
    'now', gateledger_private.utc(statement_timestamp()),
    'request_id', v_request.id,
    'thread', gateledger_private.review_json(v_thread, v_request, v_person)
      || jsonb_build_object('payload', v_request.payload::text),
    'may_withdraw', gateledger_private.may_withdraw(v_thread, v_person),
    'key_to_stop', (
      select k.name from gateledger_private.api_keys k
      where 'key:' || k.id = v_thread.principal and k.revoked_at is null and gateledger_private.may_pause(v_person, k)
    ),
    'identical', (
      select count(*) from gateledger_private.identical_threads(v_thread, gateledger_private.filter_in(query), v_person)
    ),
    'revision_ids', array(
      select r.revision_id from gateledger_private.approval_requests r where r.thread_id = v_thread.id order by r.id
    ),
    'earlier', gateledger_private.revision_seen(
      v_thread, v_person.name, coalesce(answered_revision, v_query ->> 'since'), shown_requests
    ),
    'changes_asked', (
      select jsonb_build_object('by', v.reviewer, 'message', v.message) from gateledger_private.reviews v
      where v.request_id = v_request.id and v.action = 'request_changes' order by v.id desc limit 1
    ),
    'steps', gateledger_private.steps_asked(v_request),
    'precedent', gateledger_private.verdicts_on_tool(v_thread, v_request),
    'timeline', gateledger_private.task_timeline(v_thread, v_page, whole => false)
  );
end
$$;

comment on function gateledger_app.review_page is
  'A thread, as its page draws it. Of its earlier revisions it has only the one that the person last saw.';

create or replace function gateledger_private.asker_json(
  thread gateledger_private.review_threads, person gateledger_private.people
)
returns jsonb
language plpgsql stable
as $$
begin
  return (
    select gateledger_private.thread_json(thread, r) || jsonb_build_object(
      'options', gateledger_private.answer_options(thread, person),
      'summary', gateledger_private.clip(r.summary, 2000),
      'preview', gateledger_private.clip(r.preview, 2000),
      'is_revised', exists (
        select from gateledger_private.approval_requests earlier
        where earlier.thread_id = thread.id and earlier.id < r.id
      )
    )
    from gateledger_private.approval_requests r where r.id = thread.request_id
  );
end
$$;

comment on function gateledger_private.asker_json is
  'What can differ between threads that ask for the same call: their votes, accounts and revisions.';

create or replace function gateledger_app.together_page(token text, thread_ids text[], query text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_most_threads constant integer := 200;
  v_most_bytes constant integer := 512 * 1024;
  -- Policy reads the payload again for each thread, so a large call is listed with fewer of them.
  v_most_bytes_judged constant integer := 4 * 1024 * 1024;
  v_filter gateledger_private.inbox_filter := gateledger_private.filter_in(query);
  v_viewer jsonb := gateledger_app.viewer(token);
  v_person gateledger_private.people := gateledger_private.presented_person();
  v_thread gateledger_private.review_threads;
  v_request gateledger_private.approval_requests;
  v_id text;
  v_threads gateledger_private.review_threads[];
  v_size integer;
  v_room integer;
  v_taken text[] := array[]::text[];
  v_calls jsonb[] := array[]::jsonb[];
  v_bytes integer := 0;
  v_bytes_judged integer := 0;
  v_left_out boolean := false;
begin
  if cardinality(thread_ids) > v_most_threads then
    perform gateledger_private.fail('too_large', format('More than %s threads are chosen.', v_most_threads),
      'Choose fewer.');
  end if;

  foreach v_id in array thread_ids loop
    v_threads := array(
      select t from gateledger_private.identical_threads(gateledger_private.thread_to_read(v_id), v_filter, v_person) t
      where t.id <> all (v_taken)
    );
    continue when cardinality(v_threads) = 0;
    v_thread := v_threads[1];
    select * into strict v_request from gateledger_private.approval_requests r where r.id = v_thread.request_id;

    -- A call is on the page whole or not at all.
    v_size := octet_length(v_request.payload::text);
    v_bytes := v_bytes + v_size;
    v_room := least(v_most_threads - cardinality(v_taken), (v_most_bytes_judged - v_bytes_judged) / v_size);
    if cardinality(v_calls) > 0 and (v_bytes > v_most_bytes or cardinality(v_threads) > v_room) then
      v_left_out := true;
      exit;
    end if;
    v_left_out := v_left_out or cardinality(v_threads) > v_room;
    v_threads := v_threads[:greatest(v_room, 1)];
    v_bytes_judged := v_bytes_judged + v_size * cardinality(v_threads);

    v_taken := v_taken || array(select t.id from unnest(v_threads) t);
    v_calls := v_calls || (
      gateledger_private.review_json(v_thread, v_request, v_person) - '{preview,summary,nobody_waits}'::text[]
      || jsonb_build_object(
        'payload', v_request.payload::text,
        'threads', array(select gateledger_private.asker_json(t, v_person) from unnest(v_threads) t)
      )
    );
  end loop;

  return v_viewer || jsonb_build_object(
    'now', gateledger_private.utc(statement_timestamp()), 'calls', v_calls, 'left_out', v_left_out
  );
end
$$;

comment on function gateledger_app.together_page is
  'The calls of the chosen open threads, each with every thread that asks for the same: as many as one page holds.';
