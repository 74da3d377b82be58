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
