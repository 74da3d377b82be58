create or replace function gateledger_private.read_entries(
  run gateledger_private.import_runs, gate text, surface text, name text, content text
)
returns gateledger_private.import_entry[]
language plpgsql stable
as $$
declare
  v_gate gateledger_private.gates := gateledger_private.writable_gate(gate);
  v_split record;
  v_entries gateledger_private.import_entry[] := array[]::gateledger_private.import_entry[];
begin
  for v_split in
    select s.*, count(*) over () as total, bool_or(starts_with(s.source, '{')) over () as any_object
    from gateledger_private.split_entries(name, content, v_gate.artifact_key) s
  loop
    if not v_split.any_object then
      perform gateledger_private.fail('invalid_json', 'The file holds no JSON object, so it gives no entries.',
        'A ledger is an array of objects, or one object a line.');
    elsif v_split.total > 250000 then
      perform gateledger_private.fail('too_large',
        format('The file has %s entries, and the limit is 250000.', v_split.total), 'Split it between two dates.');
    end if;
    v_entries := array_append(v_entries,
      gateledger_private.read_entry(run, v_gate, surface, v_split.place, v_split.source));
  end loop;
  perform gateledger_private.require_fields(run.fields, v_entries);
  return v_entries;
end
$$;

comment on function gateledger_private.read_entries is
  'Every entry of a file, read but not yet compared with the ledger.';
