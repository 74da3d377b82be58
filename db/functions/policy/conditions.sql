-- Whether a rule is true of a call. Null is doubt, which SQL's own "and" and "or" pass up unless the rest settles it.

create or replace function gateledger_private.condition_values(
  condition gateledger_private.condition, call gateledger_private.policy_call
)
returns jsonb[]
language plpgsql stable
as $$
declare
  v_charge gateledger_private.charge;
  v_values jsonb[];
begin
  if condition.type = 'budget' then
    -- What can be read may be over the budget already. What cannot counts as one more value.
    v_charge := gateledger_private.charge_to(condition.budget, call.charges);
    return array[to_jsonb(v_charge.total)]
      || case when v_charge.is_in_doubt then array['null'::jsonb] end
      || case when v_charge.has_gap then array[null::jsonb] end;
  end if;

  v_values := gateledger_private.key_values(call.payload, condition.steps, condition.has_capitals or call.has_capitals);
  if condition.longest is not null and length(array_to_string(v_values, '')) > condition.longest then
    return array['null'::jsonb];
  end if;
  return v_values;
end
$$;

comment on function gateledger_private.condition_values is 'What a condition tests, in the form of key_values.';

create or replace function gateledger_private.condition_holds(
  condition gateledger_private.condition, call gateledger_private.policy_call
)
returns boolean
language plpgsql stable
as $$
declare
  v_result boolean := condition.needs_every;
  v_value jsonb;
  v_holds boolean;
begin
  -- A call with no known step has nothing to match, negated or not.
  if condition.type in ('reads', 'writes', 'touches') then
    return call.reads is not null and gateledger_private.reads_writes_holds(condition, call) <> condition.is_negated;
  elsif condition.type = 'like' then
    return gateledger_private.like_holds(condition, call);
  end if;

  foreach v_value in array case
    -- Most keys are one word in small letters.
    when condition.is_plain_key and not call.has_capitals then array[call.payload -> condition.key]
    else gateledger_private.condition_values(condition, call)
  end loop
    if v_value is null then
      -- An absent key never helps a rule to match, negated or not.
      v_holds := case when condition.is_optional then condition.is_negated end;
    elsif call.marker is not null and condition.key is not null
      and strpos(v_value::text, rtrim(call.marker, ']')) > 0
    then
      -- A second value's marker has a number before its bracket.
      v_holds := null;
    elsif condition.low is not null or condition.high is not null then
      v_holds := case when jsonb_typeof(v_value) = 'number' then case condition.type
        when 'between' then v_value::numeric between condition.low and condition.high
        else coalesce(v_value::numeric > condition.high, v_value::numeric < condition.low)
      end end;
    else
      case condition.type
        when 'command' then v_holds := gateledger_private.command_holds(condition, v_value, call);
        when 'path' then v_holds := gateledger_private.path_holds(condition, v_value, call);
        when 'domain' then v_holds := gateledger_private.domain_holds(condition, v_value);
        when 'hours' then v_holds := gateledger_private.hours_holds(condition, call.made_at);
        when 'caller' then v_holds := call.caller_name like any (condition.likes);
        when 'one_of' then
          v_holds := case when jsonb_typeof(v_value) = any (condition.texts) then condition.choices @> v_value end;
        when 'regex' then
          v_holds := case when jsonb_typeof(v_value) = 'string' then
            (v_value #>> '{}') collate "und-x-icu" ~ condition.pattern end;
        when 'contains' then
          v_holds := case when jsonb_typeof(v_value) = 'string' then
            strpos(gateledger_private.fold(v_value #>> '{}'), condition.pattern) > 0 end;
      end case;
    end if;

    v_result := case
      when condition.needs_every then v_result and v_holds <> condition.is_negated
      else v_result or v_holds <> condition.is_negated
    end;
  end loop;
  return v_result;
end
$$;

comment on function gateledger_private.condition_holds is
  'Whether the values at a key pass one test. A value of the wrong type, or one that was redacted, is in doubt.';

create or replace function gateledger_private.joined_hold(
  conditions gateledger_private.condition[], call gateledger_private.policy_call
)
returns boolean
language plpgsql stable
as $$
declare
  v_condition gateledger_private.condition;
  v_results boolean[];
  v_first integer;
begin
  foreach v_condition in array conditions loop
    if v_condition.members is null then
      v_results := v_results || gateledger_private.condition_holds(v_condition, call);
    else
      -- Its members' results are the last ones, and its own takes their place.
      v_first := cardinality(v_results) - v_condition.members + 1;
      v_results := v_results[:v_first - 1] || case v_condition.type
        when 'all' then true = all (v_results[v_first:])
        else true = any (v_results[v_first:])
      end;
    end if;
  end loop;
  return v_results[1];
end
$$;

comment on function gateledger_private.joined_hold is 'Whether conditions, joined by all and any, are true.';

create or replace function gateledger_private.rule_holds(
  conditions gateledger_private.condition[], call gateledger_private.policy_call
)
returns boolean
language sql stable
return case cardinality(conditions)
  when 1 then gateledger_private.condition_holds(conditions[1], call)
  else gateledger_private.joined_hold(conditions, call)
end;

comment on function gateledger_private.rule_holds is 'Whether a rule is true of a call. Most have one condition.';

create or replace function gateledger_private.doubt_of(
  condition gateledger_private.condition, call gateledger_private.policy_call
)
returns text
language plpgsql stable
as $$
begin
  if condition.type in ('reads', 'writes', 'touches') then
    return coalesce((call.steps[call.focus]).doubt, call.doubt, case
      when call.root is null then 'there is no project' else 'a glob or a search could reach what a rule names'
    end);
  end if;
  return 'the value is ' || case
    when condition.type = 'command' then 'missing or too long, or does not show all that it could run'
    when condition.type = 'path' then 'missing, or not a plain path from a known folder'
    when condition.type = 'domain' then 'missing, or not one plain URL or e-mail address'
    when condition.type = 'budget' then 'missing, negative or of the wrong type, or a key in per is'
    when condition.longest is not null then 'missing, of the wrong type, or too long for this regex'
    else 'missing or of the wrong type'
  end || case when call.has_capitals then ', or its key has a second spelling' else '' end;
end
$$;

comment on function gateledger_private.doubt_of is 'Why a condition may be in doubt, in words.';
