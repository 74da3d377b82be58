-- Reading the values that a condition tests.

create or replace function gateledger_private.key_values(payload jsonb, steps text[], check_case boolean)
returns jsonb[]
language plpgsql immutable
as $$
declare
  v_values jsonb[] := array[payload];
  v_found jsonb[];
  v_step text;
  v_value jsonb;
begin
  foreach v_step in array steps loop
    v_found := '{}';
    foreach v_value in array v_values loop
      if v_value is null then
        v_found := v_found || v_value;
      elsif v_step is not null and jsonb_typeof(v_value) = 'object' then
        v_found := v_found || (v_value -> v_step);
        if check_case then
          v_found := v_found || array(
            select 'null'::jsonb from jsonb_object_keys(v_value) other
            -- Through capitals, as some JSON readers compare: they take a long s for an s.
            where other <> v_step and gateledger_private.fold(upper(other collate "und-x-icu"))
              = gateledger_private.fold(upper(v_step collate "und-x-icu"))
            limit 1);
        end if;
      elsif jsonb_typeof(v_value) <> 'array' or v_step !~ '^[0-9]+$' then
        -- Something of another shape in the way is not the same as an absent key.
        v_found := v_found || 'null'::jsonb;
      elsif v_step is not null then
        v_found := v_found || (v_value #> array[v_step]);
      elsif v_value = '[]' then
        v_found := v_found || null::jsonb;
      elsif cardinality(v_found) + jsonb_array_length(v_value) > 1000 then
        return array['null'::jsonb];
      else
        v_found := v_found || array(select jsonb_array_elements(v_value));
      end if;
    end loop;
    v_values := v_found;
  end loop;
  return v_values;
end
$$;

comment on function gateledger_private.key_values is
  'The values at a key: one, or one for each member of its lists, of which there may be 1,000. An SQL null is an
  absent key. A JSON null, which no condition can read, also stands for whatever else is in doubt.';

create or replace function gateledger_private.new_policy_call(
  caller_id text, caller_name text, payload jsonb, made_at timestamptz, marker text default null
)
returns gateledger_private.policy_call
language sql stable
return (
  caller_id, caller_name, payload, made_at,
  -- A capital or a character beyond ASCII, in a string that a colon follows.
  payload::text collate "C" ~ '[^ -@[-~][^"]*":',
  marker, null
)::gateledger_private.policy_call;

comment on function gateledger_private.new_policy_call is 'A call, ready to be evaluated but for its budgets'' totals.';

create or replace function gateledger_private.leaves_of(condition jsonb)
returns setof jsonb
language sql immutable
begin atomic
  select jsonb_array_elements(jsonb_path_query_array(condition, 'strict $.** ? (exists (@.type))'));
end;

comment on function gateledger_private.leaves_of is 'The conditions with a type, at any depth of a compiled one.';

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
