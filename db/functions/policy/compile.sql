-- Checking a policy, and compiling it into the rows that a request reads.

create or replace function gateledger_private.condition_text(condition jsonb, nested boolean default false)
returns text
language plpgsql stable
as $$
begin
  if condition ? 'not' then
    return format('not (%s)', gateledger_private.condition_text(condition -> 'not'));
  elsif not condition ? 'type' then
    return (
      select format(case when nested then '(%s)' else '%s' end, string_agg(
        gateledger_private.condition_text(member, true), case when condition ? 'all' then ' and ' else ' or ' end
        order by n))
      from jsonb_array_elements(coalesce(condition -> 'all', condition -> 'any')) with ordinality m (member, n)
    );
  end if;

  return concat(condition ->> 'key', gateledger_private.clip(case condition ->> 'type'
    when 'upper_limit' then ' is above ' || (condition ->> 'value')
    when 'lower_limit' then ' is below ' || (condition ->> 'value')
    when 'between' then format(' is between %s and %s', condition -> 'min', condition -> 'max')
    when 'contains' then ' contains ' || (condition -> 'value')::text
    when 'regex' then ' matches ' || (condition -> 'value')::text
    when 'one_of' then ' is one of ' || (condition ->> 'values')
    when 'path' then ' is a path in ' || (condition ->> 'values')
    when 'command' then ' matches ' || (condition ->> 'values')
    when 'domain' then ' is at one of ' || (condition ->> 'values')
    when 'caller' then 'the caller is one of ' || (condition ->> 'values')
    when 'hours' then concat('the time is', ' from ' || (condition ->> 'from'), ' before ' || (condition ->> 'to'),
      ' on ' || (condition ->> 'days'), ' in ', coalesce(condition ->> 'zone', 'UTC'))
    when 'budget' then concat(case when condition ? 'key' then ' adds' else 'the calls add' end, ' up to more than ',
      condition -> 'value', ' within ', condition -> 'within', ' seconds',
      ' for each ' || (select string_agg(key, ' and ') from jsonb_array_elements_text(condition -> 'per') key),
      case when condition -> 'per_caller' = 'true' then ' for this caller' end)
  end, 200));
end
$$;

comment on function gateledger_private.condition_text is 'A condition, as its author wrote it, in words.';

-- A compiled condition has no "not": that is pushed down to the conditions with a type, which are then "negated".
-- "all" and "any" become "members". "every" says whether each member, or each value of a list, must be true.

create or replace function gateledger_private.check_condition(place text, condition jsonb, rule_fields jsonb)
returns void
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  -- For each type, the fields that it needs and those that it may have.
  v_types constant jsonb := '{
    "upper_limit": [{"key": "string", "value": "number"}, {}],
    "lower_limit": [{"key": "string", "value": "number"}, {}],
    "between": [{"key": "string", "min": "number", "max": "number"}, {}],
    "contains": [{"key": "string", "value": "string"}, {}],
    "regex": [{"key": "string", "value": "string"}, {}],
    "one_of": [{"key": "string", "values": "array"}, {}],
    "path": [{"key": "string", "values": "strings"}, {"relative_to": "string"}],
    "domain": [{"key": "string", "values": "strings"}, {}],
    "command": [{"key": "string", "values": "strings"}, {}],
    "caller": [{"values": "strings"}, {}],
    "hours": [{}, {"from": "string", "to": "string", "days": "strings", "zone": "string"}],
    "budget": [{"value": "number", "within": "count"}, {"key": "string", "per": "strings", "per_caller": "boolean"}]
  }'::jsonb;
  v_type constant jsonb := jsonb_build_object('type', array(select jsonb_object_keys(v_types)));
  v_fields jsonb := v_types -> (condition ->> 'type');
  v_joiners text[] := array(select name from unnest(array['all', 'any', 'not', 'type']) name where condition ? name);
begin
  if jsonb_typeof(condition) = 'object' and cardinality(v_joiners) > 1 then
    perform gateledger_private.policy_fault(place, format('it has both %s and %s', v_joiners[1], v_joiners[2]),
      'Put them in a list: all = [{ ... }, { ... }].');
  elsif v_joiners[1] <> 'type' then
    perform gateledger_private.check_policy_fields(place, condition,
      rule_fields || '{"all": "array", "any": "array", "not": "object"}', '{}');
    return;
  end if;

  -- The type first, since it says which other fields belong.
  perform gateledger_private.check_policy_fields(place,
    case jsonb_typeof(condition)
      when 'object' then jsonb_strip_nulls(jsonb_build_object('type', condition -> 'type'))
    end,
    v_type, '{type}');
  perform gateledger_private.check_policy_fields(place, condition,
    rule_fields || v_type || (v_fields -> 0) || (v_fields -> 1)
      || case when (v_fields -> 0) || (v_fields -> 1) ? 'key' then '{"optional": "boolean"}' else '{}' end::jsonb,
    array(select jsonb_object_keys(v_fields -> 0)));

  if condition -> 'min' > condition -> 'max' then
    perform gateledger_private.policy_fault(place, 'min is above max', 'Swap them.');
  elsif (condition - 'message') @? '$.*[*] ? (@ like_regex "[\\b\\f]|[\\t\\r\\n][a-z]")' then
    -- "\brm\b" and "C:\temp" are valid TOML, and hold no backslash.
    perform gateledger_private.policy_fault(place, 'a backslash between double quotes has become a control character',
      'Put the value in single quotes. In a regex, write \y for a word boundary, and \t or \n for those characters.');
  elsif condition ->> 'type' in ('command', 'path', 'caller') and (
    condition ->> 'values' ~ '[\u00A0\u2000-\u200B\u202F\uFEFF]'
    or condition ->> 'type' <> 'command' and condition @? '$.values[*] ? (@ like_regex "^ | $")'
  ) then
    -- Such a rule looks right, and would never match.
    perform gateledger_private.policy_fault(place, 'a value has a no-break or invisible space, or a space at its end',
      'It may have been pasted. Type it again.');
  end if;
end
$$;

comment on function gateledger_private.check_condition is
  'Holds one level of a condition to the fields of its type, and to those of its rule if it is the outermost.';

create or replace function gateledger_private.compile_condition(
  place text, condition jsonb, tool_name text, allows boolean, negated boolean default false, depth integer default 1
)
returns jsonb
language plpgsql stable
as $$
declare
  v_joiner text := case when condition ? 'all' then 'all' when condition ? 'any' then 'any' end;
  v_key text collate "C" := condition ->> 'key';
  v_leaf jsonb;
begin
  if depth > 16 then
    perform gateledger_private.policy_fault(place, 'conditions are nested more than 16 deep', 'Flatten them.');
  end if;
  perform gateledger_private.check_condition(place, condition, '{}');

  if condition ? 'not' then
    return gateledger_private.compile_condition(place || ', not', condition -> 'not', tool_name, allows,
      not negated, depth + 1);
  elsif v_joiner is not null then
    return jsonb_build_object('every', (v_joiner = 'all') <> negated, 'members', array(
      select gateledger_private.compile_condition(format('%s, %s %s', place, v_joiner, n), member, tool_name, allows,
        negated, depth + 1)
      from jsonb_array_elements(condition -> v_joiner) with ordinality m (member, n) order by n
    ));
  end if;

  v_leaf := condition || jsonb_strip_nulls(jsonb_build_object(
    'every', allows,
    'negated', nullif(negated, false),
    -- Whether being true works towards permitting the call.
    'permits', nullif(allows <> negated, false),
    'steps', coalesce(gateledger_private.key_steps(place, v_key), '{}')::text,
    'check_case', case when v_key ~ '[^ -@[-~]|"' then true end));

  v_leaf := v_leaf || case condition ->> 'type'
    when 'one_of' then gateledger_private.compile_one_of(place, condition)
    when 'regex' then gateledger_private.compile_regex(place, condition)
    when 'path' then gateledger_private.compile_path(place, condition)
    when 'domain' then gateledger_private.compile_domain(place, condition)
    when 'command' then gateledger_private.compile_command(place, v_leaf)
    when 'caller' then gateledger_private.compile_caller(condition)
    when 'hours' then gateledger_private.compile_hours(place, condition)
    when 'budget' then gateledger_private.compile_budget(place, condition, tool_name)
    else '{}'
  end;

  -- These take long to read, so the members of a list share one limit.
  if v_key like '%*%' and condition ->> 'type' in ('command', 'path', 'domain') then
    v_leaf := v_leaf
      || jsonb_build_object('longest', case condition ->> 'type' when 'command' then 16384 else 65536 end);
  end if;
  if v_key ~ '^[a-z0-9_-]+$' and not v_leaf ?| array['budget', 'longest'] then
    v_leaf := v_leaf || '{"plain_key": true}';
  end if;
  -- A long list that has been compiled would only be carried through every request.
  return case when v_leaf ?| array['likes', 'absolute', 'relative'] then v_leaf - 'values' else v_leaf end;
end
$$;

comment on function gateledger_private.compile_condition is
  'Refuses a condition that could not be evaluated as its author meant, or gives it as condition_holds reads it.';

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
returns jsonb
language plpgsql stable
as $$
declare
  v_fields constant jsonb := '{
    "action": ["allow", "review", "reject"], "message": "string", "reviewers": "string", "approvals": "count"
  }'::jsonb;
  v_action text := rule ->> 'action';
  v_compiled jsonb;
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

  v_compiled := gateledger_private.compile_condition(place, rule - array(select jsonb_object_keys(v_fields)),
    tool_name, v_action = 'allow');
  return v_compiled || jsonb_build_object('action', v_action, 'finding', jsonb_build_object(
    'action', v_action,
    'reason', format('Rule %s%s (%s) says %s: %s.', n,
      case when tool_name like '%*%' then ' of ' || to_json(tool_name)::text end,
      coalesce(rule ->> 'type', (select min(name) from unnest(array['all', 'any', 'not']) name where rule ? name)),
      v_action,
      case when rule ? 'type' then gateledger_private.condition_text(rule)
        else gateledger_private.clip(gateledger_private.condition_text(rule), 500) end),
    'message', rule -> 'message',
    'requirement', gateledger_private.requirement_of(place, rule)));
end
$$;

comment on function gateledger_private.compile_rule is
  'A rule as its compiled condition, with its action and the finding that a match gives.';

create or replace function gateledger_private.names_overlap(one text, other text)
returns boolean
language sql immutable
return case
  when one = '' or other = '' then true
  -- Two patterns share a name unless their beginnings or their ends differ.
  when one like '%*%' and other like '%*%' then
    (starts_with(one, split_part(other, '*', 1)) or starts_with(other, split_part(one, '*', 1)))
    and (starts_with(reverse(one), split_part(reverse(other), '*', 1))
      or starts_with(reverse(other), split_part(reverse(one), '*', 1)))
  else one like gateledger_private.star_like(other) or other like gateledger_private.star_like(one)
end;

comment on function gateledger_private.names_overlap is 'Whether some tool matches both tables. The top matches all.';

create or replace function gateledger_private.check_budgets_are_stored(tables gateledger_private.policy_tools[])
returns void
language plpgsql stable
as $$
declare
  v_read record;
  v_other gateledger_private.policy_tools;
begin
  for v_read in
    select t.name, t.settings, steps::text[]
    from unnest(tables) t, jsonb_array_elements(t.budgets) budget,
      jsonb_array_elements_text(budget -> 'per' || jsonb_path_query_array(budget, '$.key')) steps
  loop
    foreach v_other in array tables loop
      continue when not gateledger_private.names_overlap(v_read.name, v_other.name);

      if v_other.settings -> 'keep_payload' = 'false'
        and not (v_read.settings @> '{"keep_payload": true}' and gateledger_private.is_wider(v_other.name, v_read.name))
        or exists (
          -- One of the two keys leads to the other. A null step is any member of a list.
          select from jsonb_array_elements_text(v_other.settings -> 'redact') key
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
