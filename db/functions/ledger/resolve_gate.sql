create or replace function gateledger_private.resolve_gate(gate text)
returns gateledger_private.gates
language plpgsql stable
as $$
declare
  v_name text := gateledger.normalize_surface(gate);
  v_gate gateledger_private.gates;
  v_known text[];
begin
  select * into v_gate from gateledger_private.gates g where g.name = v_name or v_name = any (g.aliases);

  if not found then
    v_known := array(select g.name from gateledger_private.gates g order by g.name);
    perform gateledger_private.fail('unknown_gate',
      format('The gate %s is not registered.', gateledger_private.quoted(gate)),
      format('%s The gates are %s.', gateledger_private.did_you_mean(coalesce(v_name, ''), v_known),
        array_to_string(v_known, ', ')));
  end if;
  return v_gate;
end
$$;

comment on function gateledger_private.resolve_gate is 'The gate that a name or alias means.';
