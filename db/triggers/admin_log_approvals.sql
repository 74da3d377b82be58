create or replace function gateledger_private.log_policy()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.log_admin_event('policy.applied', new.version::text);
  return null;
end
$$;

comment on function gateledger_private.log_policy is
  'Logs who applied a policy. Its text is sealed as a policy_version.';

create or replace trigger policy_versions_log after insert on gateledger_private.policy_versions
for each row execute function gateledger_private.log_policy();

create or replace function gateledger_private.log_voiding()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.log_admin_event('tokens.voided', null);
  return null;
end
$$;

comment on function gateledger_private.log_voiding is 'Logs that every unspent token was voided.';

create or replace trigger token_secret_log after update of secret on gateledger_private.token_secret
for each row execute function gateledger_private.log_voiding();
