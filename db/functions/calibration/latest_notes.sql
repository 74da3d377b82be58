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
      order by m.received_at desc nulls last, m.source_id desc
      limit 10
    ) latest
    order by latest.received_at desc nulls last, latest.source_id desc
  );
end
$$;

comment on function gateledger_private.latest_notes is
  'A surface''s ten newest notes, each with the rating that it concerns.';
