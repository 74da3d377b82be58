create or replace function gateledger_private.condition_values(condition jsonb, call gateledger_private.policy_call)
returns jsonb[]
language plpgsql immutable
as $$
declare
  v_charge jsonb;
  v_values jsonb[];
begin
  if condition ? 'budget' then
    -- What can be read may be over the budget already. What cannot counts as one more value.
    v_charge := call.totals -> (condition #>> '{budget,id}');
    return array[v_charge -> 'total']
      || case when v_charge -> 'in_doubt' = 'true' then array['null'::jsonb] end
      || case when v_charge -> 'has_gap' = 'true' then array[null::jsonb] end;
  end if;

  v_values := gateledger_private.key_values(call.payload, (condition ->> 'steps')::text[],
    condition ? 'check_case' or call.has_capitals);
  if condition ? 'longest' then
    if length(array_to_string(v_values, '')) > (condition -> 'longest')::integer then
      return array['null'::jsonb];
    end if;
  end if;
  return v_values;
end
$$;

comment on function gateledger_private.condition_values is 'What a condition tests, in the form of key_values.';
