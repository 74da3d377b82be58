-- An import from start to finish: its report, and the cursor that spares a file a second reading.

create or replace function gateledger_app.import_totals(run_id uuid)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  return (
    select jsonb_object_agg(counter, (
      select coalesce(sum((f.report ->> counter)::integer), 0)
      from gateledger_private.import_files f where f.run_id = import_totals.run_id
    ))
    from unnest(array[
      'entries_seen', 'imported', 'already_present', 'differs', 'recorded_live', 'rejected', 'feedback_imported',
      'no_artifact', 'no_date', 'no_verdict'
    ]) counter
  ) || (
    select jsonb_build_object('files_failed', count(*))
    from gateledger_private.import_files f where f.run_id = import_totals.run_id and f.report ->> 'status' = 'failed'
  );
end
$$;

comment on function gateledger_app.import_totals is 'The counts of an unfinished run, summed over its files so far.';

create or replace function gateledger_private.import_health()
returns jsonb
language plpgsql stable
as $$
begin
  return (
    select jsonb_build_object(
      'status', case when count(*) = 0 then 'ok' else 'failed' end,
      'runs', coalesce(jsonb_agg(jsonb_build_object(
        'id', failed.id,
        'finished_at', gateledger_private.utc(failed.finished_at),
        'files_failed', failed.report -> 'files_failed',
        'unresolved', failed.report -> 'unresolved'
      ) order by failed.finished_at desc), '[]')
    )
    from (
      select * from gateledger_private.import_runs r
      -- A source that has moved can never be made good, so a failure is not listed for ever.
      where r.status = 'failed' and r.finished_at > now() - interval '30 days' and not exists (
        select from gateledger_private.import_runs later
        where later.status = 'completed' and later.error is null and later.finished_at > r.finished_at
          -- A mistyped source can never succeed, so any success clears a run that found no file.
          and (later.source = r.source or r.report -> 'per_file' = '{}')
          and (later.pins is null or r.pins is not null)
      )
      order by r.finished_at desc limit 10
    ) failed
  );
end
$$;

comment on function gateledger_private.import_health is
  'The latest failed runs that no later one has made good. Anyone may see this, so it names no source, file or entry.';

create or replace function gateledger_private.open_import(run_id uuid)
returns gateledger_private.import_runs
language plpgsql volatile
as $$
declare
  v_run gateledger_private.import_runs;
begin
  -- An older snapshot would miss what another importer wrote while this one waited for its turn.
  if current_setting('transaction_isolation') <> 'read committed' then
    perform gateledger_private.fail('invalid_argument',
      format('An import cannot run under %s isolation.', current_setting('transaction_isolation')),
      'Begin the transaction with isolation level read committed.');
  end if;

  select * into v_run from gateledger_private.import_runs r
  where r.id = open_import.run_id and r.status = 'unfinished' for no key update;
  if not found then
    perform gateledger_private.fail('not_found', format('There is no unfinished import %L.', run_id),
      'Begin one with start_import.');
  end if;
  return v_run;
end
$$;

comment on function gateledger_private.open_import is 'An unfinished run, locked so that it cannot finish meanwhile.';

create or replace function gateledger_private.is_unresolved(outcome text)
returns boolean
language sql immutable strict parallel safe
return outcome in ('not_in_archive', 'verdict_mismatch', 'rejected');

comment on function gateledger_private.is_unresolved is 'Whether a pin with this outcome fails its run.';

create or replace function gateledger_private.cursor_options(run gateledger_private.import_runs, name text)
returns jsonb
language sql stable parallel safe
return jsonb_build_object('pins', run.pins -> name, 'include_recorded_live', run.include_recorded_live)
  || jsonb_strip_nulls(jsonb_build_object('fields', run.fields, 'date_order', run.date_order));

comment on function gateledger_private.cursor_options is
  'What else decides a file''s outcome beside its content, gate and surface. Under other options it is read again.';

create or replace function gateledger_private.advance_cursor(
  run gateledger_private.import_runs, name text, hash text, report jsonb
)
returns void
language plpgsql volatile
as $$
declare
  v_imported integer := (report ->> 'imported')::integer;
  v_pinned jsonb := (
    select jsonb_object_agg(key, case report -> 'entries' ->> key
      when 'imported' then 'already_present' else coalesce(report -> 'entries' ->> key, 'not_in_archive')
    end)
    from jsonb_object_keys(run.pins -> name) key
  );
begin
  -- New rows may change what another file of this gate and surface would report.
  delete from gateledger_private.import_cursor c
  where c.gate = advance_cursor.report ->> 'gate' and c.surface = advance_cursor.report ->> 'surface'
    and (c.name = advance_cursor.name or v_imported > 0);

  if report ->> 'status' = 'failed'
    or exists (select from jsonb_each_text(v_pinned) where gateledger_private.is_unresolved(value))
  then
    return;
  end if;

  insert into gateledger_private.import_cursor (gate, surface, name, hash, options, report)
  values (report ->> 'gate', report ->> 'surface', name, hash, gateledger_private.cursor_options(run, name),
    report || jsonb_build_object(
      'status', 'unchanged',
      'imported', 0,
      'already_present', (report ->> 'already_present')::integer + v_imported,
      'feedback_imported', 0,
      'notes', jsonb_path_query_array(report, '$.notes[*] ? (@.transcribed == false)'),
      'entries', v_pinned
    ));
end
$$;

comment on function gateledger_private.advance_cursor is
  'Puts a finished file on the cursor, in the transaction that wrote its rows. One with more to do leaves it.';

create or replace function gateledger_private.import_report(run gateledger_private.import_runs)
returns jsonb
language plpgsql stable
as $$
begin
  return gateledger_app.import_totals(run.id) || (
    select jsonb_build_object(
      'per_file', coalesce(jsonb_object_agg(f.name, f.report - 'entries')
        filter (where f.report ->> 'status' <> 'passed_over'), '{}'),
      'passed_over', coalesce(jsonb_object_agg(f.name, f.report -> 'reason')
        filter (where f.report ->> 'status' = 'passed_over'), '{}')
    )
    from gateledger_private.import_files f where f.run_id = run.id
  ) || (
    with pins as (
      select file.key as file, source_key, coalesce(seen.value, 'not_in_archive') as outcome
      from jsonb_each(run.pins) file
      cross join jsonb_object_keys(file.value) source_key
      left join (
        select f.name, e.key, e.value
        from gateledger_private.import_files f, jsonb_each_text(nullif(f.report -> 'entries', 'null')) e
        where f.run_id = run.id
      ) seen on (seen.name, seen.key) = (file.key, source_key)
    )
    select jsonb_strip_nulls(jsonb_build_object(
      'entries', jsonb_object_agg(source_key, outcome order by unresolved),
      'unresolved', count(*) filter (where unresolved),
      'unresolved_pins', coalesce(jsonb_agg(pins order by file, source_key) filter (where unresolved), '[]')
    ))
    from pins, gateledger_private.is_unresolved(outcome) unresolved
  );
end
$$;

comment on function gateledger_private.import_report is
  'A run''s totals, each file''s report, and the outcome of each pin.';

create or replace function gateledger.start_import(
  source text, pins text default null, dry_run boolean default false, include_recorded_live boolean default false,
  fields jsonb default null, date_order text default null
)
returns uuid
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_id uuid;
begin
  if dry_run is null or include_recorded_live is null then
    perform gateledger_private.fail('invalid_argument', 'dry_run or include_recorded_live is null.',
      'Give true or false, or leave it out.');
  end if;

  insert into gateledger_private.import_runs (source, pins, dry_run, include_recorded_live, fields, date_order)
  values (
    gateledger_private.checked_text('source', source, 5000, required => true),
    gateledger_private.checked_pins(pins), dry_run, include_recorded_live, gateledger_private.checked_fields(fields),
    gateledger_private.checked_choice('date_order', date_order, array['dmy', 'mdy'])
  )
  returning id into v_id;
  return v_id;
end
$$;

comment on function gateledger.start_import is
  'Begins an import, and returns the id that import_file and finish_import take.

  source: Where the files come from, as gateledger.imports will show it.
  pins: The content of a pins file, {file name: {source key: verdict}}, at most 2 MiB. Only those are imported.
  dry_run: Report what would happen, and keep nothing.
  include_recorded_live: Also import entries that a gate seems to have recorded itself.
  fields: The keys that hold fields, such as {"decided_at": "ts"}. Entries are stored as they are.
  date_order: dmy or mdy, for dates such as 05/08/2026. Without it, their entries are held back.
  returns: The import''s id.';

create or replace function gateledger.finish_import(
  run_id uuid, source_error text default null, allow_missing_source boolean default false
)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_run gateledger_private.import_runs := gateledger_private.open_import(run_id);
  v_report jsonb := gateledger_private.import_report(v_run);
  v_excused boolean := source_error is not null and allow_missing_source and v_report -> 'per_file' = '{}';
  v_error text := coalesce(gateledger_private.clip(source_error, 5000), nullif(concat_ws(' ',
    case when v_report -> 'per_file' = '{}' then 'No ledger file was read.' end,
    case when v_report -> 'files_failed' > '0' then format('Files that failed: %s.', v_report -> 'files_failed') end,
    case when v_report -> 'unresolved' > '0' then format('Pins that are unresolved: %s.', v_report -> 'unresolved') end
  ), ''));
  v_status text := case when v_error is null or v_excused then 'completed' else 'failed' end;
begin
  v_report := v_report || jsonb_build_object(
    'id', case when not v_run.dry_run then v_run.id end,
    'source', v_run.source, 'dry_run', v_run.dry_run, 'status', v_status, 'error', v_error
  );

  if v_run.dry_run then
    delete from gateledger_private.import_runs r where r.id = v_run.id;
  else
    update gateledger_private.import_runs r
    set status = v_status, error = v_error, report = v_report, finished_at = clock_timestamp()
    where r.id = v_run.id;
    delete from gateledger_private.import_files f where f.run_id = v_run.id;
  end if;
  return v_report;
end
$$;

comment on function gateledger.finish_import is
  'Ends an import, and returns its report. Its status is failed when a file or a pin failed, or no ledger was read.

  run_id: What start_import returned.
  source_error: Why the source could not be reached, if it could not.
  allow_missing_source: Complete the run in spite of source_error, which is kept on it.
  returns: The report: status, error, dry_run, the totals of the view imports, per_file, passed_over and
    unresolved_pins.';
