-- Importing one file.

create or replace function gateledger_private.store_entry(
  run gateledger_private.import_runs, entry gateledger_private.import_entry
)
returns bigint
language plpgsql volatile
as $$
declare
  v_draft gateledger_private.gate_decisions := entry.draft;
  v_id bigint;
begin
  if run.dry_run then
    -- The sign bit keeps it apart from every real id.
    v_id := hashtextextended(entry.source_key, 0) | (1::bigint << 63);
    insert into gateledger_private.import_rehearsals (run_id, decision_id, source_key, content)
    values (run.id, v_id, entry.source_key, v_draft.payload);
    return v_id;
  end if;

  v_draft.source_key := entry.source_key;
  v_draft.principal := 'login:' || session_user;
  v_draft.recorded_by := session_user;
  v_draft.recorded_via := 'import';
  v_id := gateledger_private.insert_decision(v_draft);
  if v_id is null then
    perform gateledger_private.fail('already_exists',
      format('The key %s belongs to a decision of another gate or surface.',
        gateledger_private.quoted(entry.source_key, null)),
      'Import the file under a surface with no "|" in it.');
  end if;
  return v_id;
end
$$;

comment on function gateledger_private.store_entry is
  'Appends an entry to the ledger, or to a dry run''s rehearsal, and returns its id.';

create or replace function gateledger_private.file_warning(
  fields jsonb, entries gateledger_private.import_entry[]
)
returns text
language plpgsql stable
as $$
declare
  v_unread text;
  v_earliest date;
  v_latest date;
  v_date_key text;
begin
  select
    (array_agg(written order by e.place) filter (where written is not null))[1],
    min((e.draft).decided_at), max((e.draft).decided_at)
  into v_unread, v_earliest, v_latest
  from unnest(entries) e,
    gateledger_private.trimmed(case
      when (e.draft).decided_at is null and e.doubt is null
      then coalesce(gateledger_private.entry_value((e.draft).payload, fields ->> 'decided_at') #>> '{}',
        (e.draft).payload ->> 'decided_at')
    end) written;

  if not coalesce(fields, '{}') ? 'decided_at' then
    select member.key into v_date_key
    from (
      select (e.draft).payload from unnest(entries) e where not (e.draft).payload ? 'decided_at'
      order by e.place limit 1
    ) undated, jsonb_each_text(undated.payload) member
    where length(member.value) <= 100 and (gateledger_private.parse_date(member.value) is not null
      or gateledger_private.date_numbers(member.value) is not null
      or (member.value ~ '^1[0-9]{9}([0-9]{3})?$' and member.key ~* '^ts$|time|date|_at$'))
    limit 1;
  end if;

  return nullif(concat_ws(' ',
    (
      select format('The entry at position %s holds a credential, which is replaced by [redacted].', min(e.place))
      from unnest(entries) e where e.unredacted is not null having count(*) > 0
    ),
    case when v_unread is not null then
      gateledger_private.date_problem('One "decided_at"', v_unread)
        || ' Mend it first: an entry that is imported without a date stays undated.'
    end,
    case when v_date_key is not null then
      format('An entry has no "decided_at", and seems to have a date under %s. --field decided_at=KEY reads it.',
        gateledger_private.quoted(v_date_key))
    end,
    coalesce(gateledger_private.unlikely_date_warning('One "decided_at"', v_latest),
      gateledger_private.unlikely_date_warning('One "decided_at"', v_earliest))
  ), '');
end
$$;

comment on function gateledger_private.file_warning is
  'What a person should look at in a dry run, before a file''s entries are rows for good.';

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

create or replace function gateledger_private.report_file(run_id uuid, name text, report jsonb)
returns jsonb
language plpgsql volatile
as $$
begin
  insert into gateledger_private.import_files (run_id, name, report)
  values (report_file.run_id, report_file.name, report_file.report)
  on conflict on constraint import_files_pkey do update set report = excluded.report;
  return report;
end
$$;

comment on function gateledger_private.report_file is 'Keeps a file''s report with its run, and returns it.';

create or replace function gateledger_app.fail_file(run_id uuid, name text, error text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  return gateledger_private.report_file((gateledger_private.open_import(run_id)).id, name, jsonb_build_object(
    'status', 'failed', 'error', error, 'warning', null,
    'entries_seen', 0, 'imported', 0, 'already_present', 0, 'differs', 0, 'recorded_live', 0, 'rejected', 0,
    'feedback_imported', 0, 'no_artifact', 0, 'no_date', 0, 'no_verdict', 0, 'held_back', '[]'::jsonb,
    'notes', '[]'::jsonb
  ));
end
$$;

comment on function gateledger_app.fail_file is 'Records that a file could not be read, which fails its run.';

create or replace function gateledger_app.offer_file(
  run_id uuid, name text, bytes bigint, hash text, gate text, surface text
)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_run gateledger_private.import_runs := gateledger_private.open_import(run_id);
  v_ledger record;
  v_why_not text;
  v_report jsonb;
  v_hint text;
begin
  perform gateledger_private.checked_text('name', name, 500, required => name is null);
  begin
    v_ledger := gateledger_private.ledger_of_file(name, gate, surface);
    v_why_not := coalesce(v_ledger.why_not, case when not v_run.pins ? name then 'It has no pins.' end);
    if v_why_not is null and bytes > 64 * 1024 * 1024 then
      perform gateledger_private.fail('too_large', format('The file has %s bytes, and the limit is 64 MiB.', bytes),
        'Split it between two dates.');
    end if;
  exception when sqlstate 'GL000' then
    get stacked diagnostics v_hint = pg_exception_hint;
    return gateledger_app.fail_file(run_id, name, concat_ws(' ', sqlerrm, v_hint));
  end;

  if v_why_not is not null then
    return gateledger_private.report_file(run_id, name,
      jsonb_build_object('status', 'passed_over', 'reason', v_why_not));
  end if;

  select c.report into v_report from gateledger_private.import_cursor c
  where (c.gate, c.surface, c.name, c.hash, c.options)
    = (v_ledger.gate, v_ledger.surface, offer_file.name, offer_file.hash,
      gateledger_private.cursor_options(v_run, offer_file.name))
    -- A retraction may have made way for an entry that was held back.
    and not (c.report -> 'differs' > '0' and exists (
      select from gateledger_private.decision_marks m
      where (m.surface, m.gate, m.kind) = (c.surface, c.gate, 'retraction')
    ));
  return case when found then gateledger_private.report_file(run_id, name, v_report) end;
end
$$;

comment on function gateledger_app.offer_file is
  'Settles a file that need not be read: no ledger, too large, or on the cursor. Null asks for its content.';

create or replace function gateledger.import_file(
  run_id uuid, name text, content text, gate text default null, surface text default null, hash text default null
)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_run gateledger_private.import_runs := gateledger_private.open_import(run_id);
  v_hash text := coalesce(
    gateledger_private.checked_text('hash', hash, 200), encode(sha256(convert_to(content, 'UTF8')), 'hex'));
  v_ledger record;
  v_report jsonb;
  v_hint text;
begin
  -- Importers take turns by the file, so each judges against all that the others wrote. Recording never waits.
  if not v_run.dry_run then
    perform pg_advisory_xact_lock(hashtext('gateledger.import'));
  end if;

  v_report := gateledger_app.offer_file(run_id, name, octet_length(content), v_hash, gate, surface);
  if v_report is not null then
    return v_report;
  end if;

  v_ledger := gateledger_private.ledger_of_file(name, gate, surface);
  begin
    v_report := gateledger_private.import_entries(
      v_run, v_ledger.gate, v_ledger.surface, name, content, surface_is_given => surface is not null);
  exception when sqlstate 'GL000' then
    -- Returned, not raised: the failure must stay on the run, and the other files must go on.
    get stacked diagnostics v_hint = pg_exception_hint;
    return gateledger_app.fail_file(run_id, name, concat_ws(' ', sqlerrm, v_hint));
  end;

  if not v_run.dry_run then
    perform gateledger_private.advance_cursor(v_run, name, v_hash, v_report);
  end if;
  return gateledger_private.report_file(run_id, name, v_report);
end
$$;

comment on function gateledger.import_file is
  'Imports the new entries and notes of one ledger file, and returns its report. It is safe to repeat and to race.

  run_id: What start_import returned.
  name: The file''s name with no folder, such as PR_MERGE_GATE_SHOP_LEDGER.json. An ending of .jsonl means JSON Lines.
  content: The file''s text, at most 64 MiB.
  gate: The gate, for a file whose name does not give it.
  surface: The surface, for a file whose name does not give it.
  hash: What the cursor knows this content by, such as a Git blob id. The default is its SHA-256.
  returns: The file''s report: its status and error, its counts, the entries held_back, and its notes.';
