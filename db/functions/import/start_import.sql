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
