create or replace view gateledger.policies as
select version, document, source, applied_by, applied_at from gateledger_private.policy_versions;

comment on view gateledger.policies is 'Every version of the approval policy. The highest is in force.';
