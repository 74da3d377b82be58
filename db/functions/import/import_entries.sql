create or replace function gateledger_private.import_entries(
  run gateledger_private.import_runs, gate text, surface text, name text, content text, surface_is_given boolean
)
returns jsonb
language plpgsql volatile
set standard_conforming_strings = on
as $$
declare
  v_entries gateledger_private.import_entry[] := gateledger_private.read_entries(run, gate, surface, name, content);
  v_last gateledger_private.import_entry := v_entries[cardinality(v_entries)];
  v_entry gateledger_private.import_entry;
  v_line jsonb;
  v_lines jsonb[];
  v_notes jsonb[] := array[]::jsonb[];
  v_error text;
  v_warning text := gateledger_private.file_warning(run.fields, v_entries);
begin
  if not surface_is_given then
    perform gateledger_private.refuse_renamed(run, gate, surface, v_entries);
  end if;

  for v_entry in select * from gateledger_private.judge_entries(run, gate, surface, run.pins -> name, v_entries) loop
    if v_entry.outcome = 'imported' then
      v_entry.matches := array[gateledger_private.store_entry(run, v_entry)];
    end if;
    foreach v_line in array gateledger_private.transcribe_notes(run, v_entry) loop
      v_notes := array_append(v_notes, v_line);
    end loop;
    v_lines := array_append(v_lines, jsonb_build_object(
      'position', v_entry.place, 'source_key', v_entry.source_key, 'outcome', v_entry.outcome, 'reason', v_entry.reason,
      'no_artifact', (v_entry.draft).artifact_url is null, 'no_date', (v_entry.draft).decided_at is null,
      'no_verdict', (v_entry.draft).decision is null
    ));
  end loop;

  if cardinality(v_entries) > 0 and not exists (select from unnest(v_entries) e where e.key_prefix is not null) then
    v_error := 'Nothing in the file can be read as an entry.';
  elsif name ~* '\.jsonl$' and v_last.place is not null and v_last.key_prefix is null and right(content, 1) !~ '[\r\n]'
  then
    v_error := format('The file is cut off in line %s. If it was still being written, import it again.', v_last.place);
  end if;

  return (
    select jsonb_build_object(
      'status', case when v_error is null then 'read' else 'failed' end,
      'error', v_error,
      'gate', gate,
      'surface', surface,
      'entries_seen', count(*),
      'imported', count(*) filter (where outcome = 'imported'),
      'already_present', count(*) filter (where outcome = 'already_present'),
      'differs', count(*) filter (where outcome = 'differs'),
      'recorded_live', count(*) filter (where outcome = 'recorded_live'),
      'rejected', count(*) filter (where outcome = 'rejected'),
      'feedback_imported', (select count(*) from unnest(v_notes) note where note -> 'transcribed' = 'true'),
      'no_artifact', count(*) filter (where outcome <> 'rejected' and line -> 'no_artifact' = 'true'),
      'no_date', count(*) filter (where outcome <> 'rejected' and line -> 'no_date' = 'true'),
      'no_verdict', count(*) filter (where outcome <> 'rejected' and line -> 'no_verdict' = 'true'),
      'warning', v_warning,
      'held_back', coalesce(jsonb_agg(line - '{no_artifact,no_date,no_verdict}'::text[] order by n)
        filter (where outcome not in ('imported', 'already_present')), '[]'),
      'notes', v_notes,
      'entries', jsonb_object_agg(line ->> 'source_key', outcome) filter (where run.pins is not null)
    )
    from unnest(v_lines) with ordinality l (line, n), jsonb_extract_path_text(line, 'outcome') outcome
  );
end
$$;

comment on function gateledger_private.import_entries is
  'Writes a file''s new entries and notes, in file order, and returns its report.';
