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
        where d.gate = c.gate and d.surface = c.surface order by d.decided_at desc nulls last limit 1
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
