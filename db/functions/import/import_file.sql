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
