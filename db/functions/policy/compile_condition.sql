-- Checking a rule's conditions, and compiling them.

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
    when 'reads' then 'a step reads one of ' || (condition ->> 'values')
    when 'writes' then 'a step writes one of ' || (condition ->> 'values')
    when 'touches' then 'a step touches one of ' || (condition ->> 'values')
    when 'like' then 'a step is like one of ' || (condition ->> 'values')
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
    "reads": [{"values": "strings"}, {}],
    "writes": [{"values": "strings"}, {}],
    "touches": [{"values": "strings"}, {}],
    "like": [{"values": "strings"}, {}],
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
  elsif condition ->> 'type' in ('command', 'like', 'path', 'reads', 'writes', 'touches', 'caller') and (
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
  place text, written jsonb, tool_name text, allows boolean, negated boolean default false,
  address integer[] default '{}', depth integer default 1
)
returns gateledger_private.condition[]
language plpgsql stable
as $$
declare
  v_joiner text := case when written ? 'all' then 'all' when written ? 'any' then 'any' end;
  v_key text collate "C" := written ->> 'key';
  v_condition gateledger_private.condition;
  v_members gateledger_private.condition[];
begin
  if depth > 16 then
    perform gateledger_private.policy_fault(place, 'conditions are nested more than 16 deep', 'Flatten them.');
  end if;
  perform gateledger_private.check_condition(place, written, '{}');
  v_condition.address := address;

  if written ? 'not' then
    return gateledger_private.compile_condition(place || ', not', written -> 'not', tool_name, allows, not negated,
      address, depth + 1);
  elsif v_joiner is not null then
    v_condition.type := case when (v_joiner = 'all') <> negated then 'all' else 'any' end;
    v_condition.members := jsonb_array_length(written -> v_joiner);
    for n in 1 .. v_condition.members loop
      v_members := v_members || gateledger_private.compile_condition(format('%s, %s %s', place, v_joiner, n),
        written -> v_joiner -> (n - 1), tool_name, allows, negated, address || n, depth + 1);
    end loop;
    return v_members || v_condition;
  end if;

  v_condition.type := written ->> 'type';
  v_condition.key := v_key;
  v_condition.steps := coalesce(gateledger_private.key_steps(place, v_key), '{}');
  v_condition.has_capitals := coalesce(v_key ~ '[^ -@[-~]|"', false);
  v_condition.is_optional := written @> '{"optional": true}';
  v_condition.is_negated := negated;
  v_condition.needs_every := allows;
  v_condition.permits := allows <> negated;

  case v_condition.type
    when 'upper_limit' then v_condition.high := (written -> 'value')::numeric;
    when 'lower_limit' then v_condition.low := (written -> 'value')::numeric;
    when 'between' then
      v_condition.low := (written -> 'min')::numeric;
      v_condition.high := (written -> 'max')::numeric;
    when 'contains' then v_condition.pattern := gateledger_private.fold(written ->> 'value');
    when 'caller' then
      v_condition.likes :=
        array(select gateledger_private.star_like(name) from jsonb_array_elements_text(written -> 'values') name);
    when 'one_of' then v_condition := gateledger_private.compile_one_of(place, written, v_condition);
    when 'regex' then v_condition := gateledger_private.compile_regex(place, written, v_condition);
    when 'hours' then v_condition := gateledger_private.compile_hours(place, written, v_condition);
    when 'path' then v_condition := gateledger_private.compile_path(place, written, v_condition);
    when 'domain' then v_condition := gateledger_private.compile_domain(place, written, v_condition);
    when 'command' then v_condition := gateledger_private.compile_command(place, written, v_condition);
    when 'like' then v_condition := gateledger_private.compile_like(place, written, v_condition);
    when 'reads', 'writes', 'touches' then
      v_condition := gateledger_private.compile_reads_writes(place, written, v_condition);
    when 'budget' then v_condition := gateledger_private.compile_budget(place, written, v_condition, tool_name);
  end case;

  -- These take long to read, so the members of a list share one limit.
  if v_key like '%*%' and v_condition.type in ('command', 'path', 'domain') then
    v_condition.longest := case v_condition.type when 'command' then 16384 else 65536 end;
  end if;
  v_condition.is_plain_key :=
    v_key ~ '^[a-z0-9_-]+$' and v_condition.type <> 'budget' and v_condition.longest is null;
  return array[v_condition];
end
$$;

comment on function gateledger_private.compile_condition is
  'Refuses a condition that could not be evaluated as its author meant, or gives it as rule_holds reads it.';
