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
