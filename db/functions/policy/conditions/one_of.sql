create or replace function gateledger_private.compile_one_of(place text, condition jsonb)
returns jsonb
language plpgsql stable
as $$
begin
  if condition @? 'strict $.values[*].type() ? (@ == "object" || @ == "array" || @ == "null")' then
    perform gateledger_private.policy_fault(place, 'values holds a list or a table',
      'Give strings, numbers or booleans.');
  end if;
  return jsonb_build_object('kinds',
    array(select distinct jsonb_typeof(choice) from jsonb_array_elements(condition -> 'values') choice));
end
$$;

comment on function gateledger_private.compile_one_of is 'Checks the choices, and notes their JSON types.';

create or replace function gateledger_private.one_of_holds(condition jsonb, value jsonb)
returns boolean
language sql immutable
return case when condition -> 'kinds' ? jsonb_typeof(value) then condition -> 'values' @> value end;

comment on function gateledger_private.one_of_holds is
  'Whether a value is one of the choices. One of a type that no choice has is in doubt.';
