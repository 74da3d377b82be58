create or replace view gateledger_private.outside_grants as
select description from gateledger_private.privileges where not is_set_by_install;

comment on view gateledger_private.outside_grants is
  'What a DBA has granted around our roles. An install keeps it and says so, and "gateledger db diff" lists it.';
