create or replace function gateledger_private.folded_entries(ids bigint[])
returns gateledger_private.folded_entry[]
language plpgsql stable
-- The plan is kept, and must still suit when the ledger has grown from nothing.
set enable_seqscan = off
set jit = off
as $$
begin
  return array(
    select (d.id, d.gate, gateledger_private.fold(d.payload::text))::gateledger_private.folded_entry
    from gateledger_private.gate_decisions d where d.id = any (ids) order by d.id
  );
end
$$;

comment on function gateledger_private.folded_entries is
  'Some decisions'' entries as a search sees them, oldest first.';
