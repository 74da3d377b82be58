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
    "token_expires_in": "count", "thread_expires_in": "count", "standing_for": "count"
  }', '{}');
  perform gateledger_private.key_steps(v_place, key) from jsonb_array_elements_text(tool -> 'redact') key;

  v_table.name := name;
  v_table.name_like := case when name like '%*%' then gateledger_private.star_like(name) end;
  v_table.default_action := coalesce(tool ->> 'default', 'review');
  v_table.default_finding := gateledger_private.default_finding(v_table);
  v_table.keys := case when tool ? 'keys' then array(select jsonb_array_elements_text(tool -> 'keys')) end;
  v_table.rules := array(
    select gateledger_private.compile_rule(format('%s, rule %s', v_place, n), rule, n, name)
    from jsonb_array_elements(tool -> 'rules') with ordinality r (rule, n) order by n);
  v_table.budgets := to_jsonb(array(
    select distinct leaf -> 'budget' from unnest(v_table.rules) rule, gateledger_private.leaves_of(rule) leaf
    where leaf ? 'budget'));
  v_table.requirement := gateledger_private.requirement_of(v_place, tool);
  v_table.settings := tool - array['default', 'rules', 'keys', 'reviewers', 'approvals'];
  return v_table;
end
$$;

comment on function gateledger_private.compile_tool is 'Checks one table of a policy, and compiles it.';

create or replace function gateledger_private.compile_policy(document jsonb, version integer default null)
returns setof gateledger_private.policy_tools
language plpgsql stable
-- Or each query on a table's JSON would be planned again for each table.
set plan_cache_mode = force_generic_plan
as $$
declare
  v_place constant text := 'the top of the policy';
  v_top gateledger_private.policy_tools;
  v_table gateledger_private.policy_tools;
  v_tables gateledger_private.policy_tools[];
  v_patterns gateledger_private.policy_tools[];
  v_matching gateledger_private.policy_tools[];
begin
  perform gateledger_private.checked_json('The policy', document, 64, 1024 * 1024);
  perform gateledger_private.check_policy_fields(v_place, document, '{
    "tools": "object", "tests": "array", "redact": "strings", "redact_secrets": "boolean",
    "token_expires_in": "count", "thread_expires_in": "count", "max_open_threads": "count"
  }', '{tools}');
  perform gateledger_private.key_steps(v_place, key) from jsonb_array_elements_text(document -> 'redact') key;

  v_top := ('', '%', null, null, null, null, '{}', '[]', null,
    document - array['tools', 'tests'] || jsonb_build_object('policy_version', version), version);
  v_tables := array(select gateledger_private.compile_tool(key, value) from jsonb_each(document -> 'tools'));
  perform gateledger_private.check_budgets_are_stored(v_tables || v_top);

  return next v_top;
  v_patterns := v_top || array(select t from unnest(v_tables) t where t.name_like is not null);
  foreach v_table in array v_tables loop
    v_table.policy_version := version;
    if v_table.name_like is null then
      v_matching := gateledger_private.matching_tables(v_table || v_patterns, v_table.name);
      v_table.patterns := array(select t.name from unnest(v_matching) t where t.name_like is not null and t.name <> '');
      v_table.settings := gateledger_private.merged_settings(v_matching);
    end if;
    return next v_table;
  end loop;
end
$$;

comment on function gateledger_private.compile_policy is
  'Refuses a whole policy for its first fault, or gives its rows.';
