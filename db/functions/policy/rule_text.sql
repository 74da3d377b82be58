create or replace function gateledger_private.rule_text(rule jsonb)
returns text
language sql stable parallel safe
return (rule ->> 'key') || gateledger_private.clip(case rule ->> 'type'
  when 'upper_limit' then ' is above ' || (rule ->> 'value')
  when 'lower_limit' then ' is below ' || (rule ->> 'value')
  when 'between' then format(' is between %s and %s', rule -> 'min', rule -> 'max')
  when 'contains' then ' contains ' || (rule -> 'value')::text
  when 'regex' then ' matches ' || (rule -> 'value')::text
  when 'one_of' then ' is one of ' || (rule ->> 'values')
end, 200);

comment on function gateledger_private.rule_text is 'A rule''s condition in words.';
