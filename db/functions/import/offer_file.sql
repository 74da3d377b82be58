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
