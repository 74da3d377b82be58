create or replace function gateledger_private.policy_findings()
returns table (problem text, kind text, id bigint, message text)
language plpgsql stable
as $$
declare
  v_policy gateledger_private.policy_versions;
  v_is_from_version_1 boolean;
begin
  select * into v_policy from gateledger_private.policy_versions p order by p.version desc limit 1;
  if not found then
    return;
  end if;
  v_is_from_version_1 := exists (
    select from gateledger_private.schema_versions s where s.version = 2 and s.installed_at > v_policy.applied_at
  );

  return query
  select 'policy_differs', 'policy_version', v_policy.version::bigint,
    'The rules in force are not those of the sealed policy. Apply the policy again.'
  where array(select t::text from gateledger_private.policy_tools t where t.policy_version is not null order by 1)
    <> array(
      select c::text
      from gateledger_private.compile_policy(v_policy.document, v_policy.version, literal => v_is_from_version_1) c
      order by 1
    );
end
$$;

comment on function gateledger_private.policy_findings is
  'Requests are judged by a compiled copy of the policy, which is not sealed. This compiles it again, and compares.';
