create or replace function gateledger_private.policy_findings()
returns table (problem text, kind text, id bigint, message text)
language plpgsql stable
as $$
declare
  v_policy gateledger_private.policy_versions;
  -- Before any policy there is only the top, as the install made it.
  v_due text[] :=
    array[('', '%', null, null, null, null, '{}', '[]', null, '{}', null)::gateledger_private.policy_tools::text];
begin
  select * into v_policy from gateledger_private.policy_versions p order by p.version desc limit 1;
  if found then
    v_due := array(
      select c::text from gateledger_private.compile_policy(v_policy.document, v_policy.version) c order by 1
    );
  end if;

  return query
  select 'policy_differs', 'policy_version', v_policy.version::bigint,
    'The rules in force are not those of the sealed policy. Apply the policy again.'
  where array(select t::text from gateledger_private.policy_tools t order by 1) <> v_due;
end
$$;

comment on function gateledger_private.policy_findings is
  'Requests are judged by a compiled copy of the policy, which is not sealed. This compiles it again, and compares.';
