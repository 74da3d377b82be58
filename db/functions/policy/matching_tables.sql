create or replace function gateledger_private.is_wider(one text, other text)
returns boolean
language sql immutable
-- The other's own stars are text here, which only a star can match.
return one = '' and other <> ''
  or other like gateledger_private.star_like(one) and one not like gateledger_private.star_like(other) and other <> '';

comment on function gateledger_private.is_wider is
  'Whether one table matches every name that another does, and more. The top, whose name is blank, is the widest.';

create or replace function gateledger_private.matching_tables(
  candidates gateledger_private.policy_tools[], tool_name text
)
returns gateledger_private.policy_tools[]
language plpgsql immutable
-- Or the query would be planned again for each array.
set plan_cache_mode = force_generic_plan
as $$
begin
  return array(
    with matching as (
      select * from unnest(candidates) t where t.name = tool_name or tool_name like t.name_like
    )
    select (
      t.name, t.name_like, t.patterns,
      case when narrower.settings is null then t.default_action end,
      t.default_finding, t.keys, t.rules, t.budgets, t.requirement,
      t.settings - array(
        select jsonb_object_keys(s) from unnest(narrower.settings) s except select 'redact'
      ),
      t.policy_version
    )::gateledger_private.policy_tools
    from matching t, lateral (
      select array_agg(n.settings) from matching n
      where t.name_like is not null and gateledger_private.is_wider(t.name, n.name)
    ) narrower (settings)
    order by t.name_like is not null, t.name collate "C" desc
  );
end
$$;

comment on function gateledger_private.matching_tables is
  'The tables that match a tool. Each loses its default to a narrower one, and the settings that a narrower one gives.';

create or replace function gateledger_private.merged_settings(tables gateledger_private.policy_tools[])
returns jsonb
language plpgsql immutable
-- Or the query would be planned again for each array.
set plan_cache_mode = force_generic_plan
as $$
begin
  return (
    select jsonb_object_agg(key, value) from (
      -- Of tables that only overlap, the shorter time holds, and false before true.
      select distinct on (s.key) s.key, s.value from unnest(tables) t, jsonb_each(t.settings) s order by s.key, s.value
    ) least_of_each
  ) || jsonb_build_object('redact',
    array(select distinct jsonb_array_elements(t.settings -> 'redact') from unnest(tables) t));
end
$$;

comment on function gateledger_private.merged_settings is 'A tool''s settings, from what matching_tables gave.';
