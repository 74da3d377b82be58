-- Copying the notes that people wrote in a file.

create or replace function gateledger_private.draft_imported_note(
  item jsonb, date_order text, out draft gateledger_private.gate_decision_feedbacks, out warning text
)
language plpgsql stable
as $$
declare
  v_item jsonb := case jsonb_typeof(item) when 'string' then jsonb_build_object('note', item) else item end;
  v_date text := gateledger_private.trimmed(v_item ->> 'received_at');
begin
  draft.verdict := gateledger_private.checked_prose('Its verdict', v_item ->> 'verdict', 200);
  draft.note := gateledger_private.checked_prose('Its text', v_item ->> 'note', 20000);
  if draft.verdict is null and draft.note is null then
    perform gateledger_private.fail('invalid_entry', 'It has no "verdict" and no "note".', 'Give it one or both.');
  end if;

  draft.verdict := coalesce(draft.verdict, 'unspecified');
  draft.author := gateledger_private.checked_prose('Its author', v_item ->> 'author', 200);
  draft.received_at := gateledger_private.parse_ordered_date(v_date, date_order);
  warning := nullif(concat_ws(' ',
    case
      when v_date is not null and draft.received_at is null then
        gateledger_private.date_problem('"received_at"', v_date)
    end,
    gateledger_private.unlikely_date_warning('"received_at"', draft.received_at),
    (
      select 'These keys were left out: ' || string_agg(gateledger_private.quoted(key), ', ') || '.'
      from jsonb_object_keys(v_item - '{verdict,note,author,received_at}'::text[]) key
    )
  ), '');
end
$$;

comment on function gateledger_private.draft_imported_note is
  'The note that an item of human_feedback becomes, and what it loses on the way. An author is never made up.';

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

create or replace function gateledger_private.transcribe_notes(
  run gateledger_private.import_runs, entry gateledger_private.import_entry
)
returns jsonb[]
language plpgsql volatile
as $$
declare
  v_where jsonb := jsonb_build_object('position', entry.place, 'source_key', entry.source_key);
  v_unread text[] := entry.dropped;
  v_item jsonb;
  v_line jsonb;
  v_lines jsonb[];
begin
  if jsonb_typeof(entry.feedback) = 'array' or entry.feedback in ('null', '""', '{}') then
    v_unread := array_remove(v_unread, 'human_feedback');
  end if;
  if jsonb_typeof(entry.feedback) = 'array' then
    for v_n in 0 .. least(jsonb_array_length(entry.feedback), 100) - 1 loop
      v_item := entry.feedback -> v_n;
      v_line := gateledger_private.transcribe_note(run, entry, v_item);
      if v_line is null and exists (
        select from generate_series(0, v_n - 1) n, jsonb_array_element(entry.feedback, n) earlier
        where earlier <> v_item and jsonb_typeof(v_item) = 'object' and not exists (
          select from unnest('{verdict,note,author,received_at}'::text[]) key
          where earlier -> key is distinct from v_item -> key
        )
      ) then
        v_line := jsonb_build_object('transcribed', false,
          'reason', 'It differs from an earlier note only in keys that are left out. Put its text under "note".');
      end if;
      v_lines := array_append(v_lines,
        v_where || jsonb_build_object('path', format('human_feedback[%s]', v_n)) || v_line);
    end loop;
    -- Each note is compared with every other, so their number has a limit.
    if jsonb_array_length(entry.feedback) > 100 then
      v_lines := array_append(v_lines, v_where || jsonb_build_object(
        'path', format('human_feedback[100] to [%s]', jsonb_array_length(entry.feedback) - 1), 'transcribed', false,
        'reason', 'An entry may have 100 notes.'));
    end if;
  end if;

  return array_remove(v_lines, null) || array(
    select v_where || jsonb_build_object('path', path, 'transcribed', false,
      'reason', 'It was dropped: only an array under the exact top-level key human_feedback is read as notes.')
    from unnest(v_unread) path
  );
end
$$;

comment on function gateledger_private.transcribe_notes is
  'Copies an entry''s notes, and returns a line for each one that was copied or could not be.';
