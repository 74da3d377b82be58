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
