-- Removing contents. erase and keep_days choose the rows, and both end here.

create or replace function gateledger_private.erasing_lock()
returns bigint
language sql immutable parallel safe
return hashtextextended('gateledger.erasing', 0);

comment on function gateledger_private.erasing_lock is 'The advisory lock that lets one transaction at a time erase.';

create or replace function gateledger_private.rows_to_erase(
  request_ids bigint[], thread_ids text[], event_ids bigint[], token_use_ids bigint[]
)
returns table (kind text, ids bigint[])
language plpgsql stable
as $$
declare
  v_requests bigint[] := request_ids || array(
    select r.id from gateledger_private.approval_requests r where r.thread_id = any (thread_ids));
  v_reviews bigint[] := array(select v.id from gateledger_private.reviews v where v.request_id = any (v_requests));
  v_verdicts bigint[] := array(select v.decision_id from gateledger_private.reviews v where v.id = any (v_reviews));
  v_uses bigint[] := token_use_ids || array(
    select u.id from gateledger_private.token_uses u where u.review_id = any (v_reviews));
begin
  return query
  select 'request', array_agg(r.id) from gateledger_private.approval_requests r
  where r.id = any (v_requests) and r.erasure_id is null group by 1
  union all
  select 'review', array_agg(v.id) from gateledger_private.reviews v
  where v.id = any (v_reviews) and v.erasure_id is null group by 1
  union all
  select 'decision', array_agg(d.id) from gateledger_private.gate_decisions d
  where d.id = any (v_verdicts) and d.erasure_id is null and d.gate = 'tool_call' group by 1
  union all
  select 'event', array_agg(e.id) from gateledger_private.task_events e
  where e.id = any (event_ids) and e.erasure_id is null group by 1
  union all
  select 'token_use', array_agg(u.id) from gateledger_private.token_uses u
  where u.id = any (v_uses) and u.erasure_id is null group by 1;
end
$$;

comment on function gateledger_private.rows_to_erase is
  'Those of some rows, and of all that belongs to some threads, that still have their contents.';

create or replace function gateledger_private.id_ranges(ids bigint[])
returns jsonb
language sql stable
return (
  select jsonb_agg(jsonb_build_array(lower(run), upper(run) - 1))
  from unnest((select range_agg(int8range(id, id, '[]')) from unnest(ids) id)) run
);

comment on function gateledger_private.id_ranges is 'Ids as a list of [first, last], since most come in runs.';

create or replace function gateledger_private.is_live(thread gateledger_private.review_threads)
returns boolean
language sql stable
return thread.state in ('pending_review', 'changes_requested')
  or (thread.approval = 'unspent' and thread.approval_expires_at > statement_timestamp()) is true
  or (thread.standing_until > statement_timestamp()) is true;

comment on function gateledger_private.is_live is 'Whether a thread is open, or has a token or standing approval left.';

create or replace function gateledger_private.end_threads(thread_ids text[])
returns void
language plpgsql volatile
as $$
declare
  v_thread gateledger_private.review_threads;
begin
  for v_thread in
    select * from gateledger_private.review_threads t
    where t.id = any (thread_ids) and t.state in ('pending_review', 'changes_requested')
  loop
    perform gateledger_private.move_thread(v_thread,
      case when v_thread.expires_at > clock_timestamp() then 'cancelled' else 'expired' end);
  end loop;

  update gateledger_private.review_threads t set approval = 'voided'
  where t.id = any (thread_ids) and t.approval = 'unspent' and t.approval_expires_at > clock_timestamp();

  -- A rejection overrules a standing approval through its contents, so that must be ended before they go.
  update gateledger_private.review_threads t set standing_until = null
  where t.standing_until > statement_timestamp() and (t.id = any (thread_ids) or exists (
    select from gateledger_private.review_threads later
    join gateledger_private.reviews v on v.request_id = t.request_id and v.action = 'approve'
    where later.id = any (thread_ids) and later.call_digest = t.call_digest and later.state = 'rejected'
      and later.changed_at > v.created_at and later.principal = t.principal
  ) or exists (
    select from gateledger_private.like_verdicts granted
    join gateledger_private.like_verdicts rejected on rejected.digest = granted.digest and not rejected.is_grant
    join gateledger_private.reviews v on v.request_id = t.request_id and v.action = 'approve'
    where granted.thread_id = t.id and rejected.thread_id = any (thread_ids) and rejected.decided_at > v.created_at
  ));
end
$$;

comment on function gateledger_private.end_threads is
  'Closes locked threads that are about to be erased, and ends their approvals. Budgets keep what those hold.';

create or replace function gateledger_private.blank_copies(thread_ids text[])
returns void
language plpgsql volatile
as $$
begin
  execute format('update gateledger_private.review_threads t set %s where t.id = any ($1)', (
    select string_agg(format('%I = null', name), ', ') from unnest(gateledger_private.content_columns('thread')) name
  )) using thread_ids;
  delete from gateledger_private.like_verdicts l where l.thread_id = any (thread_ids);

  -- News that is not yet sent still goes out, with its facts.
  update gateledger_private.webhook_outbox o
  set body = o.body || '{"message": null, "workflow_name": null, "task_label": null, "erased": true}'
    || case when o.body ? 'subject' then '{"subject": "[erased]"}'::jsonb else '{}' end
  where o.body ->> 'thread_id' = any (thread_ids) and o.webhook_id is not null;
end
$$;

comment on function gateledger_private.blank_copies is 'Removes the copies of threads'' contents that are not sealed.';

create or replace function gateledger_private.blank_rows(kind text, ids bigint[], erasure_id bigint)
returns void
language plpgsql volatile
as $$
declare
  v_columns text[] := gateledger_private.content_columns(kind);
begin
  execute format($sql$
    update %1$s t
    set (%2$s) = (select %2$s from jsonb_populate_record(null::%1$s, gateledger_private.erased_values(%3$L, %4$s))),
      contents_digest =
        gateledger_private.line_digest(gateledger_private.contents_line(%3$L, t.id, t.salt, to_jsonb(t))),
      salt = null, erasure_id = $2
    where t.id = any ($1)
  $sql$, gateledger_private.table_of(kind), array_to_string(v_columns, ', '), kind,
    case when 'payload' = any (v_columns) then 't.payload' else 'null' end)
  using ids, erasure_id;
end
$$;

comment on function gateledger_private.blank_rows is
  'Replaces the contents and the salt of some rows with their digest, so that their leaves stay as they are.';

create or replace function gateledger_private.erase_verdicts(ids bigint[], erasure_id bigint)
returns void
language plpgsql volatile
as $$
declare
  -- Most verdicts say nothing that must go, and keep their place in the search index.
  v_changing bigint[] := array(
    select d.id from gateledger_private.gate_decisions d
    where d.id = any (ids) and d.payload <> gateledger_private.erased_values('decision', d.payload) -> 'payload'
  );
begin
  perform pg_advisory_xact_lock(gateledger_private.index_lock());
  perform gateledger_private.unindex_decisions(v_changing);
  perform gateledger_private.blank_rows('decision', ids, erasure_id);
  insert into gateledger_private.index_queue (id, gate, principal, bytes)
  select d.id, d.gate, d.principal, octet_length(d.payload::text)
  from gateledger_private.gate_decisions d where d.id = any (v_changing);
end
$$;

comment on function gateledger_private.erase_verdicts is
  'Erases people''s verdicts in the ledger, and has what is left of them indexed afresh.';

create or replace function gateledger_private.rows_named(details jsonb)
returns table (kind text, row_id bigint)
language sql stable
begin atomic
  select listed.key, generate_series((run -> 0)::bigint, (run -> 1)::bigint)
  from jsonb_each(details -> 'rows') listed, jsonb_array_elements(listed.value) run;
end;

comment on function gateledger_private.rows_named is 'The rows that the record of an erasure names.';

create or replace function gateledger_private.erase_rows(
  subject text, reason text, request_ids bigint[], thread_ids text[], event_ids bigint[], token_use_ids bigint[]
)
returns jsonb
language plpgsql volatile
as $$
declare
  v_details jsonb;
  v_erasure_id bigint;
  v_found record;
begin
  perform gateledger_private.end_threads(thread_ids);

  select jsonb_build_object('reason', reason, 'count', sum(cardinality(f.ids)),
    'rows', jsonb_object_agg(f.kind, gateledger_private.id_ranges(f.ids)))
  into v_details
  from gateledger_private.rows_to_erase(request_ids, thread_ids, event_ids, token_use_ids) f having count(*) > 0;
  if not found then
    return '{"erasure_id": null, "count": 0}'::jsonb;
  end if;
  v_erasure_id := gateledger_private.log_admin_event('contents.erased', subject, v_details);

  -- From the record itself, so that a row that has come since is not erased without being named.
  for v_found in
    select e.kind, array_agg(e.row_id) as ids from gateledger_private.rows_named(v_details) e group by e.kind
  loop
    if v_found.kind = 'decision' then
      perform gateledger_private.erase_verdicts(v_found.ids, v_erasure_id);
    else
      perform gateledger_private.blank_rows(v_found.kind, v_found.ids, v_erasure_id);
    end if;
  end loop;
  perform gateledger_private.blank_copies(thread_ids);

  -- Sealed before it commits, so that no export can show an erased row without its erasure.
  perform gateledger.checkpoint();
  return jsonb_build_object('erasure_id', v_erasure_id, 'count', v_details -> 'count');
end
$$;

comment on function gateledger_private.erase_rows is
  'Erases rows and threads, and seals that. The caller holds erasing_lock, and has locked the threads.';
