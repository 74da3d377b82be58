create or replace function gateledger_private.transcribe_note(
  run gateledger_private.import_runs, entry gateledger_private.import_entry, item jsonb
)
returns jsonb
language plpgsql volatile
as $$
declare
  v_checked record;
  v_note gateledger_private.gate_decision_feedbacks;
  v_content jsonb;
  v_as_read_before jsonb;
begin
  if entry.outcome in ('rejected', 'verdict_mismatch') then
    return jsonb_build_object('transcribed', false, 'reason', 'Its entry was not imported.');
  end if;

  begin
    v_checked := gateledger_private.draft_imported_note(item, run.date_order);
  exception when sqlstate 'GL000' then
    return jsonb_build_object('transcribed', false, 'reason', sqlerrm);
  end;
  v_note := v_checked.draft;
  v_content := jsonb_build_array(v_note.verdict, v_note.note, v_note.received_at, v_note.author);
  -- A run that had no date order has copied it undated.
  v_as_read_before := jsonb_build_array(
    v_note.verdict, v_note.note, gateledger_private.parse_date(item ->> 'received_at'), v_note.author);

  -- A note is known by its content, since its place in the array can change.
  if exists (
    select from gateledger_private.gate_decision_feedbacks f
    where f.gate_decision_id = any (entry.matches) and f.channel = 'imported'
      -- A row of schema version 1 or 2 may hold a credential.
      and jsonb_build_array(gateledger_private.without_credentials(f.verdict),
        gateledger_private.without_credentials(f.note), f.received_at, gateledger_private.without_credentials(f.author)
      ) in (v_content, v_as_read_before)
    union all
    select from gateledger_private.import_rehearsals r
    where r.run_id = run.id and r.decision_id = any (entry.matches) and r.content = v_content
  ) then
    return null;
  elsif cardinality(entry.matches) is distinct from 1 then
    return jsonb_build_object('transcribed', false, 'reason', 'Its entry does not match exactly one decision.');
  elsif run.dry_run then
    insert into gateledger_private.import_rehearsals (run_id, decision_id, content)
    values (run.id, entry.matches[1], v_content);
  else
    insert into gateledger_private.gate_decision_feedbacks (
      gate_decision_id, verdict, note, received_at, author, channel
    )
    values (entry.matches[1], v_note.verdict, v_note.note, v_note.received_at, v_note.author, 'imported');
  end if;

  return jsonb_build_object(
    'transcribed', true,
    'decision_id', case when entry.matches[1] > 0 then entry.matches[1] end,
    'verdict', v_note.verdict,
    'note', v_note.note,
    'author', v_note.author,
    'warning', v_checked.warning
  );
end
$$;

comment on function gateledger_private.transcribe_note is
  'Copies one note to its entry''s decision, and returns its line of the report: null when it is there already.';
