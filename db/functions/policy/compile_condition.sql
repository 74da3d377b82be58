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
