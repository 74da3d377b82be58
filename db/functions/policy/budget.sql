create or replace function gateledger_private.budget_digest(value jsonb)
returns uuid
language sql stable
return left(encode(sha256(convert_to(value::text, 'UTF8')), 'hex'), 32)::uuid;

comment on function gateledger_private.budget_digest is 'The id of a budget or a tally, from what it counts.';

create or replace function gateledger_private.share_name(value jsonb, marker text)
returns text
language plpgsql stable
as $$
declare
  v_name text;
begin
  if jsonb_typeof(value) = 'string' and length(value #>> '{}') <= 2048 then
    -- The same for the true call and for its redacted record, and no digest of a secret is stored.
    v_name := regexp_replace(gateledger_private.without_credentials(
      coalesce(replace(value #>> '{}', rtrim(marker, ']'), '[redacted'), value #>> '{}')
    ), '[[]redacted-[0-9]+]', '[redacted]', 'g');
    -- Many tools take "A1" and "a1 " for one order, and each spelling must not get a budget of its own.
    return coalesce(gateledger_private.fold(gateledger_private.trimmed(v_name)), '');
  end if;
  return case jsonb_typeof(value)
    when 'number' then trim_scale(value::numeric)::text
    when 'boolean' then value::text
  end;
end
$$;

comment on function gateledger_private.share_name is
  'A value that splits a budget, as text, so that 7, 7.0 and "7" are one. Null for what cannot name a share.';

create or replace function gateledger_private.compile_budget(
  place text, written jsonb, condition gateledger_private.condition, tool_name text
)
returns gateledger_private.condition
language plpgsql stable
as $$
declare
  v_budget jsonb := jsonb_strip_nulls(jsonb_build_object(
    'tool', tool_name, 'within', written -> 'within', 'per_caller', coalesce(written -> 'per_caller', 'false'),
    'key', gateledger_private.key_steps(place, written ->> 'key')::text,
    'has_capitals', nullif(concat(written ->> 'key', written ->> 'per') collate "C" ~ '[^ -@[-~]', false),
    'per', array(
      select distinct gateledger_private.key_steps(place, key)::text collate "C"
      from jsonb_array_elements_text(written -> 'per') key order by 1)));
begin
  if written -> 'value' < '0' then
    perform gateledger_private.policy_fault(place, 'the value is negative', 'Give the most that may be permitted.');
  elsif written @? '$.per[*] ? (@ like_regex "(^|[.])[*]([.]|$)")' then
    perform gateledger_private.policy_fault(place, 'a key in per has a *', 'Name keys that each hold one value.');
  end if;

  condition.budget := v_budget || jsonb_build_object('id', gateledger_private.budget_digest(v_budget));
  condition.high := (written -> 'value')::numeric;
  condition.texts := case when written ? 'per' then array(select jsonb_array_elements_text(written -> 'per')) end;
  return condition;
end
$$;

comment on function gateledger_private.compile_budget is
  'Checks a budget, and says what it counts. It is true when its total is above its value, as an upper_limit is.';

create or replace function gateledger_private.budget_charge(budget jsonb, call gateledger_private.policy_call)
returns gateledger_private.charge
language plpgsql stable
as $$
declare
  v_share jsonb := jsonb_build_array(budget -> 'id', budget -> 'simulation',
    case when budget -> 'per_caller' = 'true' then call.caller_id end);
  v_values jsonb[];
  v_value jsonb;
  v_charge gateledger_private.charge :=
    ((budget ->> 'id')::uuid, null, null, (budget -> 'within')::integer, false, false, false, null);
begin
  v_values := case
    when budget ? 'key' then gateledger_private.key_values(call.payload, (budget ->> 'key')::text[],
      call.has_capitals or budget ? 'has_capitals')
    else array['1'::jsonb]
  end;
  if array_remove(v_values, null) = '{}' then
    return null;
  end if;
  v_charge.has_gap := array_position(v_values, null) is not null;

  foreach v_value in array v_values loop
    if jsonb_typeof(v_value) = 'number' and v_value >= '0' then
      v_charge.amount := coalesce(v_charge.amount, 0) + v_value::numeric;
    elsif v_value #>> '{}' ~ '^[0-9]{1,100}([.][0-9]{1,100})?$' then
      -- Many tools take "900" for 900.
      v_charge.amount := coalesce(v_charge.amount, 0) + (v_value #>> '{}')::numeric;
      v_charge.is_in_doubt := true;
    elsif v_value is not null then
      v_charge.is_unread := v_charge.is_unread or jsonb_typeof(v_value) <> 'number';
      v_charge.is_in_doubt := true;
    end if;
  end loop;

  for n in 0 .. jsonb_array_length(budget -> 'per') - 1 loop
    v_values := gateledger_private.key_values(call.payload, (budget -> 'per' ->> n)::text[],
      call.has_capitals or budget ? 'has_capitals');
    v_charge.is_unread := v_charge.is_unread or cardinality(v_values) > 1;
    v_share := v_share || jsonb_build_array(gateledger_private.share_name(v_values[1], call.marker));
    if v_share -> -1 = 'null' then
      v_charge.is_unread := true;
      v_charge.amount := null;
      exit;
    end if;
  end loop;

  v_charge.is_in_doubt := v_charge.is_in_doubt or v_charge.is_unread;
  v_charge.tally_id := case when v_charge.amount is not null then gateledger_private.budget_digest(v_share) end;
  return v_charge;
end
$$;

comment on function gateledger_private.budget_charge is
  'What a call would add to a budget, or null when its key is absent. One in doubt adds as much as can be read of it.';

create or replace function gateledger_private.charge_to(budget jsonb, charges gateledger_private.charge[])
returns gateledger_private.charge
language plpgsql immutable
as $$
declare
  v_charge gateledger_private.charge;
begin
  foreach v_charge in array coalesce(charges, '{}') loop
    if v_charge.budget_id = (budget ->> 'id')::uuid then
      return v_charge;
    end if;
  end loop;
  return null;
end
$$;

comment on function gateledger_private.charge_to is 'One budget''s among a call''s charges, or null.';
