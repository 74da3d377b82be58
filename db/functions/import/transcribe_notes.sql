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
