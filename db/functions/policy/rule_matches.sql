create or replace function gateledger_private.rule_matches(rule jsonb, payload jsonb)
returns boolean
language plpgsql immutable
as $$
declare
  v_value jsonb := payload;
  v_step text;
begin
  foreach v_step in array string_to_array(rule ->> 'key', '.') loop
    -- Something of another shape in the way is not the same as an absent key.
    if not (jsonb_typeof(v_value) = 'object' or (jsonb_typeof(v_value) = 'array' and v_step ~ '^[0-9]+$')) then
      return null;
    end if;
    v_value := v_value #> array[v_step];
    if v_value is null then
      return case when rule -> 'optional' = 'true' then false end;
    end if;
  end loop;

  if rule ->> 'type' = 'one_of' then
    return (
      select bool_or(choice = v_value) from jsonb_array_elements(rule -> 'values') choice
      where jsonb_typeof(choice) = jsonb_typeof(v_value)
    );
  end if;

  return case rule ->> 'type' || ' of ' || jsonb_typeof(v_value)
    when 'upper_limit of number' then v_value > rule -> 'value'
    when 'lower_limit of number' then v_value < rule -> 'value'
    when 'between of number' then v_value between rule -> 'min' and rule -> 'max'
    when 'contains of string' then
      strpos(gateledger_private.fold(v_value #>> '{}'), gateledger_private.fold(rule ->> 'value')) > 0
    when 'regex of string' then (v_value #>> '{}') collate "und-x-icu" ~ (rule ->> 'value')
  end;
end
$$;

comment on function gateledger_private.rule_matches is
  'Whether a rule matches a payload, or null when it cannot be evaluated.';
