do $$
begin
  perform gateledger_private.rebuild_index();
end
$$;
