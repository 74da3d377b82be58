create or replace function gateledger_private.tables_in_force(tool_name text)
returns gateledger_private.policy_tools[]
-- Stable, so that all of its statements see one version of the policy.
language plpgsql stable
as $$
declare
  v_table gateledger_private.policy_tools;
  v_tables gateledger_private.policy_tools[];
  v_pattern text;
begin
  select * into v_table from gateledger_private.policy_tools t where t.name = tool_name and t.name_like is null;

  -- For a tool that is listed by name, the matching was done when the policy was applied.
  if found then
    v_tables := array[v_table];
    foreach v_pattern in array v_table.patterns loop
      select * into strict v_table from gateledger_private.policy_tools t where t.name = v_pattern;
      v_table.default_action := null;
      v_tables := v_tables || v_table;
    end loop;
    return v_tables;
  end if;

  v_tables := gateledger_private.matching_tables(array(
    select t from gateledger_private.policy_tools t where t.name_like is not null and tool_name like t.name_like
  ), tool_name);
  v_tables[1].settings := gateledger_private.merged_settings(v_tables);
  return v_tables;
end
$$;

comment on function gateledger_private.tables_in_force is
  'The tables that match a tool, as matching_tables gives them. The first carries the settings of them all.';
