-- How a gate has rated a surface.

create or replace function gateledger_private.rating_json(id bigint)
returns jsonb
language plpgsql stable
as $$
begin
  return (
    select jsonb_build_object(
      'id', d.id,
      'decided_at', d.decided_at,
      'decision', d.decision,
      'artifact_url', d.artifact_url,
      'title', d.title,
      'reason', gateledger_private.clip(d.payload ->> 'reason', 600),
      'corrects_id', d.corrects_id,
      'corrected_by', d.corrected_by
    )
    from gateledger.decisions d
    where d.id = rating_json.id
  );
end
$$;

comment on function gateledger_private.rating_json is 'A decision in brief, with the start of its reason.';

create or replace function gateledger_private.latest_notes(gate text, surface text)
returns jsonb[]
language plpgsql stable
as $$
begin
  return array(
    select (select gateledger_private.note_json(f) from gateledger_private.gate_decision_feedbacks f
      where f.id = latest.source_id)
      || jsonb_build_object('gate_decision', gateledger_private.rating_json(latest.decision_id))
    from (
      select m.source_id, m.decision_id, m.received_at from gateledger_private.decision_marks m
      where m.gate = latest_notes.gate and m.surface = latest_notes.surface and m.kind = 'note'
        and (m.gate <> 'tool_call' or not gateledger_private.is_hidden(m.decision_id))
      order by m.received_at desc nulls last, m.source_id desc
      limit 10
    ) latest
    order by latest.received_at desc nulls last, latest.source_id desc
  );
end
$$;

comment on function gateledger_private.latest_notes is
  'A surface''s ten newest notes, each with the rating that it concerns.';

create or replace function gateledger_private.verdict_mix(verdicts text[], counts bigint[])
returns jsonb
language plpgsql immutable
as $$
begin
  return (
    select jsonb_build_object(
      'count', coalesce(sum(n), 0),
      'verdicts', coalesce(
        jsonb_agg(jsonb_build_object('decision', verdict, 'count', n) order by n desc, verdict), '[]')
    )
    from (
      select max(v.verdict collate "C") as verdict, sum(v.n) as n
      from unnest(verdicts, counts) v (verdict, n)
      group by gateledger_private.fold(v.verdict)
      having sum(v.n) > 0
    ) mix
  );
end
$$;

comment on function gateledger_private.verdict_mix is 'Counts added up by verdict in any letter case, commonest first.';

create or replace function gateledger_private.verdict_outcomes(gate text, surface text)
returns jsonb
language plpgsql stable
-- Estimated at 740 for 6,000 ratings. In a larger record, it would be compiled from 100,000.
set jit = off
as $$
begin
  return to_jsonb(array(
    with counted as (
      select gateledger_private.fold(d.decision) as verdict, max(o.outcome collate "C") as outcome,
        count(distinct o.artifact_url collate "C") as artifacts
      from (
        select o.artifact_url, o.outcome, o.decision_id from gateledger.outcomes o
        where o.gate = verdict_outcomes.gate and not o.retracted offset 0
      ) o
      join gateledger_private.gate_decisions d on d.id = o.decision_id
      where d.surface = verdict_outcomes.surface
      group by 1, gateledger_private.fold(o.outcome)
    ), listed as (
      select c.verdict, (array_agg(
        jsonb_build_object('outcome', c.outcome, 'count', c.artifacts) order by c.artifacts desc, c.outcome
      ))[:20] as outcomes
      from counted c group by c.verdict
    ), spelt as materialized (
      -- The few spellings in use are folded, instead of every rating. A URL is counted by its 64-bit hash.
      select r.decision, gateledger_private.fold(r.decision) as verdict,
        array_agg(hashtextextended(r.artifact_url, 0)) as artifacts
      from gateledger_private.gate_decisions r
      where r.gate = verdict_outcomes.gate and r.surface = verdict_outcomes.surface and r.is_retraction is null
        and exists (select from listed) -- A surface with no outcome is not read.
        and r.id not in (
          select m.decision_id from gateledger_private.decision_marks m
          join gateledger_private.gate_decisions later on later.id = m.source_id
          where m.gate = verdict_outcomes.gate and m.surface = verdict_outcomes.surface and m.kind = 'correction'
            and later.is_retraction
        )
      group by r.decision
    )
    select jsonb_build_object('decision', rated.decision, 'count', rated.artifacts, 'outcomes', l.outcomes)
    from listed l, lateral (
      select max(s.decision collate "C") as decision, count(distinct s.artifact) as artifacts
      from (
        select s.decision, unnest(s.artifacts) as artifact from spelt s where s.verdict is not distinct from l.verdict
      ) s
    ) rated
    order by rated.artifacts desc, rated.decision
  ));
end
$$;

comment on function gateledger_private.verdict_outcomes is
  'How each verdict on a surface turned out. Both sides count artifacts, and a corrected rating is on both, since an
  outcome can belong to it.';

create or replace function gateledger.get_gate_calibration(gate text, surface text, lately integer default 25)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_size integer := gateledger_private.checked_integer('lately', coalesce(lately, 25), 1, 1000);
  v_filter gateledger_private.decision_filter := gateledger_private.parse_filters(jsonb_build_object(
    'gate', gateledger_private.checked_text('gate', gate, 200, required => true),
    'surface', gateledger_private.checked_text('surface', gateledger.normalize_surface(surface), 200, required => true)
  ));
  v_latest record;
  v_all record;
begin
  perform gateledger_private.require_index();

  select
    array_agg(d.id order by d.decided_at desc nulls last, d.id desc) as ids, array_agg(d.decision) as verdicts,
    array_agg(1::bigint) as added, array_agg(-1::bigint) as taken, min(d.decided_at) as first_day,
    max(d.decided_at) as last_day
  into v_latest
  from (
    select d.id, d.decided_at, d.decision from gateledger_private.gate_decisions d
    where d.gate = v_filter.gate and d.surface = v_filter.surface and d.is_retraction is null
      and gateledger_private.sees((select gateledger_private.current_sight()), d.owner, d.requirements)
      -- The offset keeps this a probe for each row read, instead of a join with every correction.
      and not exists (select from gateledger_private.gate_decisions later where later.corrects_id = d.id offset 0)
      and not exists (
        select from gateledger_private.superseded s where (s.surface, s.gate, s.id) = (d.surface, d.gate, d.id)
      )
    order by d.decided_at desc nulls last, d.id desc
    limit v_size
  ) d;

  select
    array_agg(c.decision) as verdicts, array_agg(c.standing) as counts,
    coalesce(sum(c.standing + c.corrected), 0) as recorded,
    coalesce(sum(c.corrected), 0) as corrected, coalesce(sum(c.noted), 0) as noted, coalesce(sum(c.notes), 0) as notes
  into v_all
  from gateledger_private.verdict_counts c
  where c.gate = v_filter.gate and c.surface = v_filter.surface;

  return jsonb_build_object(
    'gate', v_filter.gate,
    'surface', v_filter.surface,
    'counts', jsonb_build_object('recorded', v_all.recorded, 'corrected', v_all.corrected, 'noted', v_all.noted,
      'notes', v_all.notes),
    'lately', gateledger_private.verdict_mix(v_latest.verdicts, v_latest.added)
      || jsonb_build_object('from', v_latest.first_day, 'to', v_latest.last_day),
    'before', gateledger_private.verdict_mix(v_all.verdicts || v_latest.verdicts, v_all.counts || v_latest.taken),
    'outcomes', gateledger_private.verdict_outcomes(v_filter.gate, v_filter.surface),
    'human_feedback', gateledger_private.latest_notes(v_filter.gate, v_filter.surface),
    'gate_decisions', array(
      select gateledger_private.rating_json(id) from unnest(v_latest.ids[:10]) with ordinality page (id, n) order by n
    ),
    'warnings', case v_all.recorded when 0 then gateledger_private.empty_result_warnings(v_filter) else '{}' end
  );
end
$$;

comment on function gateledger.get_gate_calibration is
  'How a gate has rated a surface lately and before, how often it was corrected or drew a note, how each verdict turned
  out, and the ten latest notes and ratings. A corrected decision is in neither verdict mix: its correction is.

  gate: A registered gate, such as pr_merge or issue_work.
  surface: The repository or area that was rated.
  lately: How many of the newest decisions count as lately, at most 1000.
  returns: gate, surface, counts, the verdict mixes lately and before, outcomes, human_feedback, gate_decisions and
    warnings.';

create or replace function gateledger.list_gate_surfaces(gate text default null)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_gate text := (gateledger_private.parse_filters(jsonb_build_object('gate', gate))).gate;
begin
  perform gateledger_private.require_index();
  return jsonb_build_object('warnings', '[]'::jsonb, 'gate_surfaces', array(
    select gateledger_private.verdict_mix(array_agg(c.decision), array_agg(c.standing)) || jsonb_build_object(
      'gate', c.gate,
      'surface', c.surface,
      'corrected', sum(c.corrected),
      'noted', sum(c.noted),
      'last_decided_at', (
        select d.decided_at from gateledger_private.gate_decisions d
        where d.gate = c.gate and d.surface = c.surface
          and gateledger_private.sees((select gateledger_private.current_sight()), d.owner, d.requirements)
        order by d.decided_at desc nulls last limit 1
      )
    )
    from gateledger_private.verdict_counts c
    where (c.gate = v_gate or (v_gate is null and c.gate <> 'tool_call'))
    group by c.gate, c.surface
    order by c.gate collate "C", c.surface collate "C"
  ));
end
$$;

comment on function gateledger.list_gate_surfaces is
  'Each gate''s surfaces and the verdicts given on them, with counts that leave corrected decisions out.

  gate: Only this gate. The surfaces of tool_call appear only when it is named.
  returns: gate_surfaces, each with gate, surface, count, verdicts, corrected, noted and last_decided_at; and
    warnings.';
