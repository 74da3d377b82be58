create or replace function gateledger_private.writable_gate(gate text)
returns gateledger_private.gates
language plpgsql stable
as $$
declare
  v_gate gateledger_private.gates := gateledger_private.resolve_gate(gate);
begin
  if v_gate.reserved then
    perform gateledger_private.fail('reserved_gate',
      format('The gate %s holds people''s reviews, and nothing else can record under it.', v_gate.name),
      'Record under another gate.');
  end if;
  return v_gate;
end
$$;

comment on function gateledger_private.writable_gate is
  'The gate that a name means, if agents and imports may write under it.';
