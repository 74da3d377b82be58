create or replace function gateledger.apply_policy(document jsonb, source text default null)
returns integer
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_version integer;
begin
  perform gateledger_private.check_policy(document);

  -- Applies queue up, so that the highest version is the last one committed. Requests do not wait.
  lock table gateledger_private.policy_versions in share row exclusive mode;
  insert into gateledger_private.policy_versions (version, document, source, applied_by)
  select coalesce(max(p.version), 0) + 1, apply_policy.document, apply_policy.source, session_user
  from gateledger_private.policy_versions p
  returning version into v_version;
  return v_version;
end
$$;

comment on function gateledger.apply_policy is
  'Checks a policy, puts it in force, and returns its version. Earlier versions stay.

  document: The policy as JSON, in the shape of the TOML file.
  source: The file as it was written, kept for people to read.
  returns: The new version, counting from 1.';
