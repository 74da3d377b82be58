-- Checking a policy, and compiling it into the rows that a request reads.

create or replace function gateledger_private.requirement_of(place text, given jsonb)
returns jsonb
language plpgsql stable
as $$
declare
  v_group text := gateledger_private.name_key(gateledger_private.trimmed(given ->> 'reviewers'));
  v_approvals integer := coalesce((given -> 'approvals')::integer, 1);
begin
  if given ? 'reviewers' and v_group is null then
    perform gateledger_private.policy_fault(place, 'reviewers is blank', 'Name a group.');
  elsif v_approvals > 100 then
    perform gateledger_private.policy_fault(place, format('approvals is %s', v_approvals), 'The limit is 100.');
  end if;
  return case when v_group is not null or v_approvals > 1 then
    jsonb_build_object('reviewers', v_group, 'approvals', v_approvals)
  end;
end
$$;

comment on function gateledger_private.requirement_of is
  'Who must approve under a rule or a table, or null when any one person will do.';

create or replace function gateledger_private.compile_rule(place text, rule jsonb, n bigint, tool_name text)
returns gateledger_private.rule
language plpgsql stable
as $$
declare
  v_fields constant jsonb := '{
    "action": ["allow", "review", "reject"], "message": "string", "reviewers": "string", "approvals": "count"
  }'::jsonb;
  v_action text := rule ->> 'action';
  v_rule gateledger_private.rule;
begin
  perform gateledger_private.check_condition(place, rule, v_fields);
  if v_action is null then
    perform gateledger_private.policy_fault(place, 'the field action is missing', 'Add it.');
  elsif v_action <> 'review' and rule ?| array['reviewers', 'approvals'] then
    perform gateledger_private.policy_fault(place, format('a rule that says %s has no reviewers', v_action),
      'Put reviewers and approvals on a review rule, or on the tool.');
  elsif length(rule ->> 'message') > 1000 then
    perform gateledger_private.policy_fault(place, 'the message has more than 1,000 characters', 'Shorten it.');
  end if;

  v_rule.action := v_action;
  v_rule.conditions := gateledger_private.compile_condition(place, rule - array(select jsonb_object_keys(v_fields)),
    tool_name, v_action = 'allow');
  select bool_or(c.type in ('command', 'like', 'reads', 'writes', 'touches')),
    bool_or(c.type in ('reads', 'writes', 'touches') and c.permits) and not bool_or(c.type in ('command', 'like'))
  into v_rule.is_about_steps, v_rule.is_shared from unnest(v_rule.conditions) c;
  v_rule.finding := (
    v_action,
    format('Rule %s%s (%s) says %s: %s.', n,
      case when tool_name like '%*%' then ' of ' || to_json(tool_name)::text end,
      coalesce(rule ->> 'type', (select min(name) from unnest(array['all', 'any', 'not']) name where rule ? name)),
      v_action,
      case when rule ? 'type' then gateledger_private.condition_text(rule)
        else gateledger_private.clip(gateledger_private.condition_text(rule), 500) end),
    rule ->> 'message', gateledger_private.requirement_of(place, rule), false, null, null
  )::gateledger_private.finding;
  return v_rule;
end
$$;

comment on function gateledger_private.compile_rule is 'Checks one rule, and compiles it.';

create or replace function gateledger_private.check_budgets_are_stored(tables gateledger_private.policy_tools[])
returns void
language plpgsql stable
as $$
declare
  v_read record;
  v_other gateledger_private.policy_tools;
begin
  for v_read in
    select t.name, t.own_settings, read::text[] as steps
    from unnest(tables) t, unnest(t.rules) r, unnest(r.conditions) c,
      jsonb_array_elements_text(c.budget -> 'per' || jsonb_path_query_array(c.budget, '$.key')) read
  loop
    foreach v_other in array tables loop
      continue when not gateledger_private.names_overlap(v_read.name, v_other.name);

      if v_other.own_settings -> 'keep_payload' = 'false'
        and not (v_read.own_settings @> '{"keep_payload": true}'
          and gateledger_private.is_wider(v_other.name, v_read.name))
        or exists (
          -- One of the two keys leads to the other. A null step is any member of a list.
          select from jsonb_array_elements_text(v_other.own_settings -> 'redact') key
          where not exists (
            select from unnest(string_to_array(key, '.', '*'), v_read.steps) s (redacted, read)
            where gateledger_private.fold(redacted) <> gateledger_private.fold(read)
          )
        )
      then
        perform gateledger_private.policy_fault(gateledger_private.place_of_tool(v_read.name),
          format('a budget reads %s, which %s would not store', array_to_string(v_read.steps, '.', '*'),
            gateledger_private.place_of_tool(v_other.name)),
          'Budgets are counted from the record. Take the key out of redact, or set keep_payload = true.');
      end if;
    end loop;
  end loop;
end
$$;

comment on function gateledger_private.check_budgets_are_stored is
  'Refuses a policy whose redact or keep_payload hides a key that one of its budgets reads.';

create or replace function gateledger_private.place_of_tool(name text)
returns text
language sql stable
return case
  when name = '' then 'the top of the policy'
  when name ~ '^[\w-]+$' then 'tools.' || name
  else 'tools.' || gateledger_private.quoted(name)
end;

comment on function gateledger_private.place_of_tool is 'A table''s name as TOML spells it.';

create or replace function gateledger_private.compile_tool(name text, tool jsonb)
returns gateledger_private.policy_tools
language plpgsql stable
as $$
declare
  v_place text := gateledger_private.place_of_tool(name);
  v_inner text := jsonb_path_query_first(tool,
    'strict $.keyvalue() ? (@.value.type() == "object" && @.key != "rules").key', silent => true) #>> '{}';
  v_default text := coalesce(tool ->> 'default', 'review');
  v_table gateledger_private.policy_tools;
begin
  if name is distinct from gateledger_private.trimmed(name) then
    perform gateledger_private.policy_fault(v_place, 'the name is blank or has spaces at its ends',
      'No request could match it.');
  elsif v_inner is not null then
    perform gateledger_private.policy_fault(v_place,
      format('the field %s is a table', gateledger_private.quoted(v_inner)),
      format('Quote a tool name that has a dot: [tools.%s].', gateledger_private.quoted(name || '.' || v_inner)));
  end if;
  perform gateledger_private.check_policy_fields(v_place, tool, '{
    "default": ["allow", "review", "reject"], "rules": "array", "keys": "strings",
    "reviewers": "string", "approvals": "count", "redact": "strings", "keep_payload": "boolean",
    "token_expires_in": "count", "thread_expires_in": "count", "standing_for": "count",
    "standing_scope": ["call", "task", "project"]
  }', '{}');
  perform gateledger_private.key_steps(v_place, key) from jsonb_array_elements_text(tool -> 'redact') key;

  v_table.name := name;
  v_table.name_like := case when name like '%*%' then gateledger_private.star_like(name) end;
  v_table.default_finding := (v_default, format('No rule matched, and %s is %s.',
    case when name like '%*%' then 'the default of ' || to_json(name)::text else 'the tool''s default' end, v_default),
    null, null, true, null, null)::gateledger_private.finding;
  v_table.keys := case when tool ? 'keys' then array(select jsonb_array_elements_text(tool -> 'keys')) end;
  -- What the hook says of its machine is not the agent's to choose.
  if 'host_cwd' = any (v_table.keys) then
    v_table.keys := v_table.keys || array['host_root', 'host_home', 'host_links', 'host_repositories'];
  end if;
  v_table.rules := array(
    select gateledger_private.compile_rule(format('%s, rule %s', v_place, n), rule, n, name)
    from jsonb_array_elements(tool -> 'rules') with ordinality r (rule, n) order by n);
  v_table.step_rules := array(select r from unnest(v_table.rules) r where r.action = 'allow' and r.is_about_steps);
  v_table.requirement := gateledger_private.requirement_of(v_place, tool);
  v_table.own_settings := tool - array['default', 'rules', 'keys', 'reviewers', 'approvals'];
  return v_table;
end
$$;

comment on function gateledger_private.compile_tool is 'Checks one table of a policy, and compiles it.';

create or replace function gateledger_private.compile_policy(document jsonb, version integer default null)
returns setof gateledger_private.policy_tools
language plpgsql stable
-- Or each query on a table's JSON would be planned again for each table, which took a tenth longer for 100 tools.
set plan_cache_mode = force_generic_plan
as $$
declare
  v_place constant text := 'the top of the policy';
  v_top gateledger_private.policy_tools;
  v_table gateledger_private.policy_tools;
  v_tables gateledger_private.policy_tools[];
  v_patterns gateledger_private.policy_tools[];
begin
  perform gateledger_private.checked_json('The policy', document, 64, 1024 * 1024);
  perform gateledger_private.check_policy_fields(v_place, document, '{
    "tools": "object", "tests": "array", "redact": "strings", "redact_secrets": "boolean",
    "token_expires_in": "count", "thread_expires_in": "count", "max_open_threads": "count", "keep_days": "count"
  }', '{tools}');
  perform gateledger_private.key_steps(v_place, key) from jsonb_array_elements_text(document -> 'redact') key;

  v_top.name := '';
  v_top.name_like := '%';
  v_top.rules := '{}';
  v_top.step_rules := '{}';
  v_top.own_settings := document - array['tools', 'tests'];
  v_tables := v_top || array(select gateledger_private.compile_tool(key, value) from jsonb_each(document -> 'tools'));
  perform gateledger_private.check_budgets_are_stored(v_tables);

  -- Each table takes in the settings of those that are wider.
  v_patterns := array(select t from unnest(v_tables) t where t.name_like is not null);
  foreach v_table in array v_tables loop
    v_table := (gateledger_private.matching_tables(v_table || array(
      select p from unnest(v_patterns) p where gateledger_private.is_wider(p.name, v_table.name)
    ), v_table.name))[1];
    v_table.policy_version := version;
    return next v_table;
  end loop;
end
$$;

comment on function gateledger_private.compile_policy is
  'Refuses a whole policy for its first fault, or gives its rows.';

create or replace function gateledger_private.compile_sealed_policy()
returns setof gateledger_private.policy_tools
language sql stable
begin atomic
  select compiled.*
  from (select max(version) from gateledger_private.policy_versions) latest (version)
  left join gateledger_private.policy_versions p using (version),
    gateledger_private.compile_policy(coalesce(p.document, '{"tools": {}}'), p.version) compiled;
end;

comment on function gateledger_private.compile_sealed_policy is
  'What policy_tools should hold. Before any policy that is the top alone, so that a request always finds a row.';
