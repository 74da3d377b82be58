create or replace function gateledger.start_import(
  source text, pins text default null, dry_run boolean default false, include_recorded_live boolean default false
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

  insert into gateledger_private.import_runs (source, pins, dry_run, include_recorded_live)
  values (
    gateledger_private.checked_text('source', source, 5000, required => true),
    gateledger_private.checked_pins(pins), dry_run, include_recorded_live
  )
  returning id into v_id;
  return v_id;
end
$$;

comment on function gateledger.start_import is
  'Begins an import, and returns the id that import_file and finish_import take.

  source: Where the files come from, as gateledger.imports will show it.
  pins: The content of a pins file, {file name: {source key: verdict}}. Only those entries are imported.
  dry_run: Report what would happen, and keep nothing.
  include_recorded_live: Also import entries that a gate seems to have recorded itself.
  returns: The import''s id.';
