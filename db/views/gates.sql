create or replace view gateledger.gates as
select name, artifact_key, aliases, reserved from gateledger_private.gates;

comment on view gateledger.gates is 'The registered gates, each with the entry key that holds its artifact.';
