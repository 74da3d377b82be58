-- Which of a policy's tables match a tool. The narrowest comes first, and carries the settings of them all.
-- Whoever reads them to permit a call first shares the tool's lock.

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
language plpgsql stable
-- Or the query would be planned again for each array, which makes applying 1,000 tools several times as slow.
set plan_cache_mode = force_generic_plan
as $$
declare
  v_defaults constant jsonb := '{
    "redact_secrets": true, "keep_payload": true, "standing_for": null, "standing_scope": "call",
    "token_expires_in": null, "thread_expires_in": null, "max_open_threads": null
  }'::jsonb;
  v_tables gateledger_private.policy_tools[];
  v_settings jsonb;
begin
  with matching as (
    select t as whole, t.* from unnest(candidates) t where t.name = tool_name or tool_name like t.name_like
  ), narrower as (
    select t.name, n.own_settings from matching t, matching n
    where t.name_like is not null and gateledger_private.is_wider(t.name, n.name)
  ), conditions as (
    select r.action, r.is_about_steps, c.* from matching t, unnest(t.rules) r, unnest(r.conditions) c
  ), settings as (
    -- A narrower table's setting holds. Of tables that only overlap, the one that gives less does.
    select distinct on (s.key) s.key, s.value from matching t, jsonb_each(t.own_settings) s
    where not exists (select from narrower n where n.name = t.name and n.own_settings ? s.key)
    order by s.key, s.value = '"project"', s.value
  )
  select array_agg(t.whole order by t.name in (select name from narrower), t.name collate "C" desc),
    (select coalesce(jsonb_object_agg(key, value), '{}') from settings) || jsonb_build_object(
      'replaces', array(select distinct name collate "C" from narrower where name <> '' order by 1 desc),
      'budgets', (
        select jsonb_agg(budget order by budget ->> 'id' collate "C")
        from (select distinct budget from conditions where budget is not null) b),
      'judges_steps', exists (select from conditions where is_about_steps),
      'command_key', (select min(key) from conditions where action = 'allow' and type = 'command' and is_plain_key),
      'redact', array(select distinct jsonb_array_elements(own_settings -> 'redact') from matching order by 1))
  into v_tables, v_settings
  from matching t;

  v_tables[1] := jsonb_populate_record(v_tables[1], v_defaults || v_settings);
  return v_tables;
end
$$;

comment on function gateledger_private.matching_tables is
  'Works out a tool''s tables and settings from all that may match.';

create or replace function gateledger_private.lock_of_tool(tool_name text)
returns bigint
language sql immutable
-- Tools share 256 locks, so that no transaction can fill the lock table. The high bytes spell "GLtool".
return x'474c746f6f6c0000'::bigint + (hashtext(tool_name collate "C") & 255);

comment on function gateledger_private.lock_of_tool is
  'The advisory lock that a tool''s calls share, and that a new budget takes alone while it counts the earlier ones.';

create or replace function gateledger_private.share_tool(tool_name text)
returns void
language plpgsql volatile
as $$
begin
  perform pg_advisory_xact_lock_shared(gateledger_private.lock_of_tool(tool_name));

  -- A budget may have been applied during that wait, and a snapshot would not show it. Locking a row that has since
  -- been replaced is a serialization failure. The lock is given back at once, so as not to hold up the next apply.
  if current_setting('transaction_isolation') in ('repeatable read', 'serializable') then
    begin
      perform from gateledger_private.policy_tools t where t.name = '' for share;
      raise raise_exception;
    exception when raise_exception then
      null;
    end;
  end if;
end
$$;

comment on function gateledger_private.share_tool is
  'Makes sure that a new budget of this tool either is seen by this transaction, or waits and counts what it did.';

create or replace function gateledger_private.tables_in_force(tool_name text)
returns gateledger_private.policy_tools[]
-- Stable, so that all of its statements see one version of the policy.
language plpgsql stable
as $$
declare
  v_table gateledger_private.policy_tools;
  v_tables gateledger_private.policy_tools[];
  v_name text;
begin
  select * into v_table from gateledger_private.policy_tools t where t.name = tool_name and t.name_like is null;
  if found then
    v_tables := array[v_table];
    foreach v_name in array v_table.replaces loop
      select * into strict v_table from gateledger_private.policy_tools t where t.name = v_name;
      v_tables := v_tables || v_table;
    end loop;
    return v_tables;
  end if;

  v_tables := array(
    select t from gateledger_private.policy_tools t where t.name_like is not null and tool_name like t.name_like
    order by cardinality(t.replaces) desc, t.name collate "C" desc
  );
  -- Beside the first and the top, there may be a table that it does not replace. Only such an overlap was not
  -- worked out when the policy was applied.
  if cardinality(v_tables) > cardinality((v_tables[1]).replaces) + 2 then
    return gateledger_private.matching_tables(v_tables, tool_name);
  end if;
  return v_tables;
end
$$;

comment on function gateledger_private.tables_in_force is 'A tool''s tables in the policy in force.';
