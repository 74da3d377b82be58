-- Importing.
grant select on gateledger.imports to gateledger_admin;
grant execute on function
  gateledger.start_import,
  gateledger.import_file,
  gateledger.finish_import,
  gateledger_private.import_totals,
  gateledger_private.offer_file,
  gateledger_private.fail_file
  to gateledger_admin;
