-- Telling a new entry from one that the ledger has, so that each is stored once.

create or replace function gateledger_private.live_matches(draft gateledger_private.gate_decisions, unredacted jsonb)
returns bigint[]
language plpgsql stable
-- Its plans are kept while the import makes a small table large, so "offset 0" also leaves each just one index.
-- Without it here and in refuse_renamed, importing 2,000 entries read 6,000,000 rows instead of 330,000.
set enable_seqscan = off
as $$
declare
  v_url text := rtrim(draft.artifact_url, '/');
  -- A row of schema version 1 or 2 may hold a credential.
  v_contents jsonb[] := array_remove(array[draft.payload, unredacted], null);
begin
  if v_url is null then
    return (
      select array_agg(d.id order by d.id)
      from unnest(v_contents) content, lateral (
        select s.id, s.gate from gateledger_private.gate_decisions s
        where s.payload = content and s.artifact_url is null and s.recorded_via <> 'import'
          and s.gate <> 'tool_call' offset 0
      ) d
      where d.gate = draft.gate
    );
  end if;
  -- Surface and verdict are not compared: gates have recorded under the wrong one, and changed their minds.
  return (
    select array_agg(d.id order by d.id)
    -- Rows of schema version 1 lack a URL's closing bracket.
    from unnest(array[v_url, v_url || '/', nullif(rtrim(v_url, '.,;:)]'), v_url)]) spelling,
      gateledger_private.decisions_on(spelling) d
    where d.gate = draft.gate and d.recorded_via <> 'import' and d.is_retraction is null
      and coalesce(abs(d.decided_at - draft.decided_at) <= 1, d.payload = any (v_contents))
  );
end
$$;

comment on function gateledger_private.live_matches is
  'The rows recorded live on an entry''s artifact within a day of it or, when it lacks either artifact or date, with
  its very content.';

create or replace function gateledger_private.judge_entries(
  run gateledger_private.import_runs, gate text, surface text, pins jsonb, entries gateledger_private.import_entry[]
)
returns setof gateledger_private.import_entry
language plpgsql stable
-- The planner can count neither the array nor the rows that this run added, and a nested loop is quadratic.
-- Files of 1,000 entries took a quarter longer with one allowed.
set enable_nestloop = off
-- A forbidden plan that cannot be avoided is costed so high that it is compiled: 15 seconds for a file of 10 entries.
set jit = off
-- Whole entries are sorted and hashed, and a large file's would go through temporary files.
set work_mem = '64MB'
as $$
declare
  v_artifact_key text := (gateledger_private.resolve_gate(gate)).artifact_key;
  v_has_credentials boolean := exists (select from unnest(entries) e where e.unredacted is not null);
begin
  return query
  with keyed as (
    select e.place, e.key_prefix, e.draft, e.feedback, e.dropped, e.outcome, e.reason, e.doubt, e.unredacted,
      e.key_prefix || '#' || row_number() over (partition by e.key_prefix order by e.place) as source_key,
      -- The hash spares the sort from comparing whole entries.
      row_number() over (partition by jsonb_hash((e.draft).payload), (e.draft).payload order by e.place) as nth_copy
    from unnest(entries) e
  ), stored as (
    select s.*, key_prefix,
      row_number() over (partition by jsonb_hash(s.payload), s.payload order by s.source_key) as nth_copy
    from (
      -- A row of schema version 1 or 2 may hold a credential.
      select d.id, d.source_key,
        case when v_has_credentials then gateledger_private.json_without_credentials(d.payload) else d.payload end
          as payload
      from gateledger_private.gate_decisions d
      where d.gate = judge_entries.gate and d.surface = judge_entries.surface and d.source_key is not null
      union all
      select r.decision_id, r.source_key, r.content from gateledger_private.import_rehearsals r
      where r.run_id = run.id and starts_with(r.source_key, format('%s|%s|', judge_entries.gate, judge_entries.surface))
    ) s, regexp_replace(s.source_key, '#[0-9]+$', '') key_prefix
  ), paired as (
    -- Content is matched before keys: an entry that has moved within its day, or that is read with other fields or
    -- another date order, has a new key and is still present.
    select k.*, holder.id as holder_id,
      (k.draft).artifact_url is not null
        or holder.payload ->> v_artifact_key = (k.draft).payload ->> v_artifact_key as same_artifact,
      case when holder.payload = (k.draft).payload then holder.id else same.id end as same_id
    from keyed k
    left join stored holder on holder.source_key = k.source_key
    left join stored same on (same.payload, same.nth_copy) = ((k.draft).payload, k.nth_copy)
  ), missing as materialized (
    select s.* from stored s where not exists (select from paired p where p.same_id = s.id)
  ), unclaimed as (
    select m.key_prefix, array_agg(m.id) as ids from missing m group by m.key_prefix having count(*) = 1
  ), edited as (
    -- A mended date or artifact gives its entry a new key and new content, so the row is known by the rest. A file that
    -- has none of the rows is another file, whose entries may well read the same.
    select min(m.id) as id, mended.key, m.payload - mended.key as rest
    from missing m, unnest(array['decided_at', v_artifact_key]) mended (key)
    where (
      (mended.key = 'decided_at' and right(m.key_prefix, 1) = '|')
      or exists (select from paired p where p.same_id is not null)
    ) and m.id not in (select d.corrects_id from gateledger_private.gate_decisions d
      where d.corrects_id is not null and d.is_retraction)
    group by 2, 3
  ), compared as materialized (
    select p.*, u.ids as unclaimed_ids, coalesce(redated.id, moved.id) as edited_id, case
      when p.holder_id is null and p.same_id is null and not run.include_recorded_live
      then gateledger_private.live_matches(p.draft, p.unredacted)
    end as live_ids
    from paired p
    left join unclaimed u on u.key_prefix = p.key_prefix
    left join edited redated on redated.key = 'decided_at'
      and redated.rest = case when exists (select from edited) then (p.draft).payload - 'decided_at' end
    left join edited moved on moved.key = v_artifact_key
      and moved.rest = case when exists (select from edited) then (p.draft).payload - v_artifact_key end
    where pins is null or pins ? p.source_key
  ), judged as (
    select c.*, case
      when c.outcome is not null then c.outcome
      when pins is not null and gateledger_private.trimmed(pins ->> c.source_key) is distinct from (c.draft).decision
        then 'verdict_mismatch'
      when c.same_id is not null then 'already_present'
      when c.holder_id is not null or c.edited_id is not null then 'differs'
      when c.live_ids is not null then 'recorded_live'
      when c.doubt is not null then 'rejected'
      else 'imported'
    end as verdict
    from compared c
  )
  select j.place, j.key_prefix, j.source_key, j.draft, j.feedback, j.dropped, j.verdict,
    case j.verdict
      when 'verdict_mismatch' then format('It is pinned as %s, and its verdict is %s.',
        gateledger_private.quoted(pins ->> j.source_key), gateledger_private.quoted((j.draft).decision))
      when 'differs' then concat(
        case
          when coalesce(j.holder_id, j.edited_id) > 0 then 'Decision ' || coalesce(j.holder_id, j.edited_id)
          else 'An entry of an earlier file'
        end,
        case
          when j.holder_id is null then ' is this entry, but for its date or artifact. Retract it to import this one.'
          else ' has this key, with other content.'
        end)
      when 'recorded_live' then
        format('It was recorded live, as decision %s.', array_to_string(j.live_ids[:10], ' or '))
      when 'rejected' then coalesce(j.reason, j.doubt)
    end,
    case j.verdict
      when 'already_present' then array[j.same_id]
      when 'recorded_live' then j.live_ids
      -- An edited entry is surely its key's row only when it names an artifact, and its day's other rows are
      -- accounted for.
      when 'differs' then case when j.same_artifact and j.unclaimed_ids = array[j.holder_id] then j.unclaimed_ids end
    end,
    j.doubt, j.unredacted
  from judged j
  order by j.place;
end
$$;

comment on function gateledger_private.judge_entries is
  'Gives each entry its source key and its outcome, and writes nothing. With pins, it returns only the pinned
  ones.';

create or replace function gateledger_private.refuse_renamed(
  run gateledger_private.import_runs, gate text, surface text, entries gateledger_private.import_entry[]
)
returns void
language plpgsql stable
-- As for live_matches.
set enable_seqscan = off
-- As in record_decision, it goes with the switch above.
set jit = off
as $$
declare
  v_twin text;
begin
  -- Only earlier runs count: a file that is read beside its twin is no renaming of it.
  if exists (
    select from gateledger_private.gate_decisions d
    where d.surface = refuse_renamed.surface and d.gate = refuse_renamed.gate and d.recorded_via = 'import'
      and d.recorded_at < run.started_at
  ) then
    return;
  end if;

  -- A renamed file starts as it did under its old name. Two surfaces may well share the odd entry.
  select d.surface into v_twin
  from unnest(entries[:10]) e, gateledger_private.decisions_on((e.draft).artifact_url) d
  where d.gate = refuse_renamed.gate and d.recorded_via = 'import' and d.payload = (e.draft).payload
    and d.recorded_at < run.started_at
    and not (select cited.retracted from gateledger.decisions cited where cited.id = d.id)
  group by d.surface having 2 * count(distinct e.place) >= cardinality(entries[:10])
  order by d.surface limit 1;

  if found then
    perform gateledger_private.fail('already_exists',
      format('The surface %s is new, and repeats entries of %s, so this looks like a renamed file.',
        gateledger_private.quoted(surface, 200), gateledger_private.quoted(v_twin, 200)),
      'Give it its old name. To import it under both surfaces, import it alone and name the new one with --surface.');
  end if;
end
$$;

comment on function gateledger_private.refuse_renamed is
  'Refuses a file whose entries were imported under another surface, since each would be a second row for good.';
