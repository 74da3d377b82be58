create or replace function gateledger_private.policy_setting(name text, tool_name text)
returns integer
language plpgsql stable
as $$
begin
  return (
    select coalesce(p.document #>> array['tools', tool_name, name], p.document ->> name)::integer
    from gateledger_private.policy_versions p order by p.version desc limit 1
  );
end
$$;

comment on function gateledger_private.policy_setting is
  'A setting of the policy in force: the tool''s, else the policy''s, else null.';
