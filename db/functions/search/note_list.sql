create or replace function gateledger_private.note_list(
  gate text, surface text, decision_id bigint, page_size bigint, skip bigint
)
returns jsonb
language plpgsql stable
as $$
declare
  v_filter gateledger_private.decision_filter :=
    gateledger_private.parse_filters(jsonb_build_object('gate', gate, 'surface', surface));
  v_notes jsonb[];
  v_total bigint;
  v_warnings text[];
begin
  if decision_id is not null then
    v_filter.gate := coalesce(v_filter.gate, gateledger.get_gate_decision(decision_id) #>> '{gate_decision,gate}');
  end if;

  execute format($sql$
    with matches as (
      select f, d.gate, d.surface, d.artifact_url, d.decided_at, d.decision, d.title
      from gateledger_private.gate_decision_feedbacks f
      join gateledger_private.gate_decisions d on d.id = f.gate_decision_id
      where %s and ($2 is null or d.id = $2)
    )
    select
      array(
        select gateledger_private.note_json(f) || jsonb_build_object('gate_decision', jsonb_build_object(
          'id', (f).gate_decision_id, 'gate', gate, 'surface', surface, 'artifact_url', artifact_url,
          'decided_at', decided_at, 'decision', decision, 'title', title
        ))
        from matches order by (f).received_at desc nulls last, (f).id desc limit $3 offset $4
      ),
      (select count(*) from matches)
  $sql$, gateledger_private.filter_condition(v_filter))
  into v_notes, v_total
  using v_filter, decision_id, least(page_size, 100), skip;

  if v_total = 0 then
    v_warnings := coalesce(nullif(gateledger_private.empty_result_warnings(v_filter), '{}'),
      array['No person has left a note here yet. That does not mean that anyone checked these ratings.']);
  end if;
  return jsonb_build_object('human_feedback', v_notes)
    || gateledger_app.add_warnings(gateledger_private.pagination(page_size, skip, v_total), v_warnings);
end
$$;

comment on function gateledger_private.note_list is
  'People''s notes, newest first, each with the decision that it concerns.';
