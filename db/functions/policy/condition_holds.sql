create or replace function gateledger_private.condition_holds(condition jsonb, call gateledger_private.policy_call)
returns boolean
language plpgsql stable
as $$
declare
  v_needs_every boolean := condition -> 'every' = 'true';
  v_result boolean := v_needs_every;
  v_holds boolean;
  v_value jsonb;
begin
  -- Null is doubt, so SQL's own "and" and "or" pass it up unless the other members settle the answer.
  if condition ? 'members' then
    for n in 0 .. jsonb_array_length(condition -> 'members') - 1 loop
      v_holds := gateledger_private.condition_holds(condition -> 'members' -> n, call);
      v_result := case when v_needs_every then v_result and v_holds else v_result or v_holds end;
      exit when v_result <> v_needs_every;
    end loop;
    return v_result;
  end if;

  foreach v_value in array case
    -- Most keys are one word in small letters.
    when condition ? 'plain_key' and not call.has_capitals then array[call.payload -> (condition ->> 'key')]
    else gateledger_private.condition_values(condition, call)
  end loop
    v_holds := case
      when v_value is not null then
        gateledger_private.value_holds(condition, v_value, call) <> (condition ? 'negated')
      -- An absent key never helps a rule to match, negated or not.
      when condition -> 'optional' = 'true' then false
    end;
    v_result := case when v_needs_every then v_result and v_holds else v_result or v_holds end;
  end loop;
  return v_result;
end
$$;

comment on function gateledger_private.condition_holds is
  'Whether a compiled condition is true of a call, or null for doubt.';
