-- Erasing contents by their age, as the policy's keep_days says.

create or replace function gateledger_private.days_kept()
returns integer
language plpgsql stable
as $$
begin
  if not exists (select from gateledger_private.policy_tools t where t.name = '' and t.own_settings ? 'keep_days') then
    return null;
  end if;
  -- The longest of the last seven days' settings, so a mistyped one can be undone. It is read from sealed rows.
  return (
    select case when bool_and(p.document ? 'keep_days') then max((p.document -> 'keep_days')::integer) end
    from gateledger_private.policy_versions p
    where p.version >= (
      select max(earlier.version) from gateledger_private.policy_versions earlier
      where earlier.applied_at <= now() - interval '168 hours'
    )
  );
end
$$;

comment on function gateledger_private.days_kept is 'The keep_days that is in effect. Null while nothing is erased.';

create or replace function gateledger_private.days_before(moment timestamptz, days integer)
returns timestamptz
language sql stable
-- No row is a thousand years old, and a timestamp cannot go back much further.
return moment - least(days, 365000) * interval '24 hours';

comment on function gateledger_private.days_before is 'The time before which rows are so many days old at a moment.';

create or replace function gateledger_app.keep_days_forecast()
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_days integer := (
    select (p.document -> 'keep_days')::integer from gateledger_private.policy_versions p
    order by p.version desc limit 1);
  v_starts_at timestamptz;
  v_before timestamptz;
begin
  if v_days is null then
    return null;
  end if;
  select greatest(min(p.applied_at) + interval '168 hours', now()) into v_starts_at
  from gateledger_private.policy_versions p
  where p.version > (
    select coalesce(max(longer.version), 0) from gateledger_private.policy_versions longer
    where ((longer.document -> 'keep_days')::integer <= v_days) is not true
  );
  v_before := gateledger_private.days_before(v_starts_at, v_days);

  return jsonb_build_object('days', v_days, 'starts_at', gateledger_private.utc(v_starts_at),
    'has_started', v_starts_at = now(), 'rows',
    (select count(*) from gateledger_private.approval_requests r where r.created_at < v_before and r.erasure_id is null)
    + (select count(*) from gateledger_private.task_events e where e.created_at < v_before and e.erasure_id is null)
    + (select count(*) from gateledger_private.token_uses u where u.created_at < v_before and u.erasure_id is null)
    + (
      select count(*) + count(v.decision_id) from gateledger_private.reviews v
      join gateledger_private.approval_requests r on r.id = v.request_id
      where r.created_at < v_before and v.erasure_id is null
    ));
end
$$;

comment on function gateledger_app.keep_days_forecast is
  'The latest policy''s keep_days, when it starts, and how many of today''s rows will be that old by then. Or null.';

create or replace function gateledger_private.calls_at_rest(
  request_ids bigint[], out requests bigint[], out threads text[]
)
language plpgsql volatile
as $$
declare
  v_old bigint[] := array(
    select unnest(request_ids)
    except select c.request_id from gateledger_private.budget_calls c where c.request_id = any (request_ids));
begin
  -- A thread goes whole, with its latest revision. One that is locked is in use, and the next pass has it.
  threads := array(
    select t.id from gateledger_private.review_threads t
    join gateledger_private.approval_requests r on r.thread_id = t.id and r.id = t.request_id
    where r.id = any (v_old) and not gateledger_private.is_live(t)
    for update of t skip locked
  );
  requests := array(
    select r.id from gateledger_private.approval_requests r
    where r.id = any (v_old) and (r.thread_id is null or r.thread_id = any (threads)));
end
$$;

comment on function gateledger_private.calls_at_rest is
  'Those of some calls that no thread, token, standing approval or budget''s window needs. It locks their threads.';

create or replace function gateledger_private.next_batch(
  pass gateledger_private.erasing_passes, made_before timestamptz,
  out unerased bigint[], out old bigint[], out last_id bigint, out is_last boolean
)
language plpgsql stable
as $$
begin
  -- By id, so that writers keep no index for this. A batch is bounded in rows passed over, in rows taken and in bytes.
  execute format($sql$
    with passed as (
      select t.id, t.created_at, t.erasure_id is null as is_whole, %2$s as bytes
      from %1$s t where t.id > $1 order by t.id limit 20000
    ), taken as (
      select *, sum(bytes) over (order by id) - bytes as bytes_before
      from (select * from passed where is_whole limit 1000) whole
    ), batch as (
      select * from taken where bytes_before < 2000000
    ), ending (id) as (
      select coalesce((select max(id) from batch), (select max(id) from passed), $1)
    )
    select array(select id from batch), array(select id from batch where created_at < $2), ending.id,
      not exists (select from %1$s t where t.id > ending.id)
        or exists (select from %1$s t where t.id = ending.id and t.created_at >= $2)
    from ending
  $sql$, gateledger_private.table_of(pass.kind), case pass.kind
    when 'request' then 'pg_column_size(t.payload) + coalesce(octet_length(t.preview), 0)'
    when 'event' then 'pg_column_size(t.payload)'
    else '0'
  end)
  into unerased, old, last_id, is_last using pass.after_id, made_before;
end
$$;

comment on function gateledger_private.next_batch is
  'The next rows of a pass that have contents, those of them that are old enough, and whether the pass ends there.';

create or replace function gateledger_private.erase_batch(pass gateledger_private.erasing_passes, days integer)
returns integer
language plpgsql volatile
as $$
declare
  v_batch record := gateledger_private.next_batch(pass, gateledger_private.days_before(now(), days));
  v_calls record := gateledger_private.calls_at_rest(case pass.kind when 'request' then v_batch.old end);
  v_taken bigint[] := case pass.kind when 'request' then v_calls.requests else v_batch.old end;
  v_left bigint := least(pass.first_left_id, (
    select min(id) from (select unnest(v_batch.unerased) except select unnest(v_taken)) skipped (id)));
  v_count integer := 0;
begin
  if v_taken <> '{}' then
    v_count := (gateledger_private.erase_rows('keep_days', format('The policy keeps contents for %s days.', days),
      v_calls.requests, v_calls.threads, case pass.kind when 'event' then v_taken end,
      case pass.kind when 'token_use' then v_taken end) -> 'count')::integer;
  end if;

  if not v_batch.is_last then
    update gateledger_private.erasing_passes p set after_id = v_batch.last_id, first_left_id = v_left
    where p.kind = pass.kind;
  elsif v_count > 0 or pass.first_left_id is not null then
    -- Each erasure is a row for good, so the next pass waits for an hour's worth. It starts at what this one left.
    update gateledger_private.erasing_passes p
    set after_id = coalesce(v_left - 1, v_batch.last_id), first_left_id = null, rests_until = now() + interval '1 hour'
    where p.kind = pass.kind;
  end if;
  return v_count;
end
$$;

comment on function gateledger_private.erase_batch is 'Takes a pass one batch on, and says how many rows it erased.';

create or replace function gateledger_private.erase_by_age()
returns integer
language plpgsql volatile
-- As for seal_pending.
set jit = off
as $$
declare
  v_days integer := gateledger_private.days_kept();
  v_pass gateledger_private.erasing_passes;
  v_count integer := 0;
begin
  -- It gives way to an operator's erasure, to indexing, and to sealing that has fallen behind.
  if v_days is null or (gateledger_app.sealing_backlog() -> 'waiting')::bigint >= 1000 then
    return 0;
  elsif not pg_try_advisory_xact_lock(gateledger_private.erasing_lock()) then
    return 0;
  elsif not pg_try_advisory_xact_lock(gateledger_private.index_lock()) then
    return 0;
  end if;

  for v_pass in select * from gateledger_private.erasing_passes p where p.rests_until <= now() order by p.kind loop
    v_count := v_count + gateledger_private.erase_batch(v_pass, v_days);
  end loop;
  return v_count;
end
$$;

comment on function gateledger_private.erase_by_age is 'Erases a batch of what is past keep_days, and says how many.';
