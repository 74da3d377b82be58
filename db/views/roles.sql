create or replace view gateledger_private.roles as
select r.rolname::text as role from pg_catalog.pg_roles r
where r.rolname in (
  'gateledger_reader', 'gateledger_recorder', 'gateledger_requester', 'gateledger_human', 'gateledger_admin',
  'gateledger_auditor'
);

comment on view gateledger_private.roles is 'The roles whose grants an install sets.';
