create or replace function gateledger_private.check_rule(place text, rule jsonb)
returns void
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  v_types constant jsonb := '{
    "upper_limit": {"value": "number"}, "lower_limit": {"value": "number"},
    "between": {"min": "number", "max": "number"},
    "contains": {"value": "string"}, "regex": {"value": "string"}, "one_of": {"values": "array"}
  }'::jsonb;
  v_common constant jsonb := jsonb_build_object(
    'type', array(select jsonb_object_keys(v_types)), 'key', 'string', 'action', array['allow', 'review', 'reject'],
    'optional', 'boolean');
  v_own jsonb := v_types -> (rule ->> 'type');
begin
  -- The type first, since it says which other fields belong.
  perform gateledger_private.check_policy_fields(place,
    case jsonb_typeof(rule) when 'object' then jsonb_strip_nulls(jsonb_build_object('type', rule -> 'type')) end,
    v_common, '{type}');
  perform gateledger_private.check_policy_fields(place, rule, v_common || v_own,
    array['key', 'action'] || array(select jsonb_object_keys(v_own)));

  if rule ->> 'key' ~ '^[.\s]|[.\s]$|\.\.' then
    perform gateledger_private.policy_fault(place,
      format('the key %s is not a dotted path', gateledger_private.quoted(rule ->> 'key')),
      'Write it as in customer.note.');
  elsif rule -> 'min' > rule -> 'max' then
    perform gateledger_private.policy_fault(place, 'min is above max', 'Swap them.');
  elsif rule @? '$.values[*].type() ? (@ == "object" || @ == "array" || @ == "null")' then
    perform gateledger_private.policy_fault(place, 'values holds a list or a table',
      'Give strings, numbers or booleans.');
  elsif rule @? '$.*[*] ? (@ like_regex "[\\b\\f]|[\\t\\r\\n][a-z]")' then
    -- "\brm\b" and "C:\temp" are valid TOML, and hold no backslash.
    perform gateledger_private.policy_fault(place, 'a backslash between double quotes has become a control character',
      'Put the value in single quotes. In a regex, write \y for a word boundary, and \t or \n for those characters.');
  elsif rule ->> 'type' = 'regex' then
    -- Such a rule would load, and then never match what its author meant.
    if replace(rule ->> 'value', '\\', '') ~ '\\[bB]' then
      perform gateledger_private.policy_fault(place, 'in a Postgres regex \b is a backspace',
        'Write \y for a word boundary.');
    end if;
    perform regexp_like('', rule ->> 'value');
  end if;
exception when invalid_regular_expression then
  perform gateledger_private.policy_fault(place, sqlerrm, 'Rules use Postgres regular expressions.');
end
$$;

comment on function gateledger_private.check_rule is 'Refuses a rule that could not be evaluated as its author meant.';
