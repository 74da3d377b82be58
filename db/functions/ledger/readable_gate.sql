create or replace function gateledger_private.readable_gate(gate text)
returns gateledger_private.gates
language plpgsql stable
as $$
declare
  v_gate gateledger_private.gates := gateledger_private.resolve_gate(gate);
begin
  if not v_gate.reserved then
    return v_gate;
  elsif not exists (select from gateledger.gates g where g.name = v_gate.name and g.readable) then
    perform gateledger_private.fail('forbidden',
      format('The gate %s holds people''s reviews of agents'' calls, and needs the audit scope.', v_gate.name),
      'Use a key made with --scope audit or the role gateledger_auditor, or sign in.');
  end if;
  return v_gate;
end
$$;

comment on function gateledger_private.readable_gate is
  'The gate that a name means, if the caller may read its decisions.';
