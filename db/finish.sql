-- Records what this install put in place, for the next install and for the server's start-up check.
insert into gateledger_private.schema_versions (version)
values (pg_catalog.current_setting('gateledger.schema_version')::integer)
on conflict do nothing;

call gateledger_private.compile_calls();

delete from gateledger_private.installed_guards;
insert into gateledger_private.installed_guards select guard from gateledger_private.guards;
