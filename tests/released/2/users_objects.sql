-- What a user might build on the public API of schema version 2.
create schema app;

create view app.held as
select gateledger.search_decisions('{"decision": "hold"}') #> '{pagination,total_count}' as count,
  (select count(*) from gateledger.sealed_log) as sealed, (select count(*) from gateledger.imports) as imports,
  (select max(gateledger.normalize_surface(surface)) from gateledger.decisions) as surface;

create function app.refund(amount integer) returns text
language sql
return gateledger.request_decision('app', 'issue_refund', 'Refund', jsonb_build_object('amount', amount)) ->> 'status';

create function app.spend(token text) returns jsonb
language sql
return gateledger.validate_approval('app', token);

grant usage on schema app, gateledger to pg_monitor;
grant execute on function gateledger.request_decision to pg_monitor;
