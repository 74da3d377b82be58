do $$
begin
  perform gateledger_private.tally_leaves(0, h.size) from gateledger_private.seal_head h;
end
$$;
