-- The sealed log. Its view calls the two leaf functions with the reader's own rights.
grant select on gateledger.sealed_log to gateledger_admin;
grant execute on function
  gateledger.checkpoint,
  gateledger.verify,
  gateledger_private.leaf,
  gateledger_private.leaf_time,
  gateledger_private.sealing_backlog
  to gateledger_admin;
