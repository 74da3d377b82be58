-- Holding a policy's tables to their fields, and reading the payload keys that they name.

create or replace function gateledger_private.policy_fault(place text, problem text, hint text)
returns void
language sql stable
return gateledger_private.fail('invalid_policy', format('At %s: %s.', place, problem), hint);

comment on function gateledger_private.policy_fault is 'Refuses a policy, naming the place.';

create or replace function gateledger_private.check_policy_fields(
  place text, given jsonb, fields jsonb, required text[]
)
returns void
language plpgsql stable
as $$
declare
  v_name text;
  v_value jsonb;
  v_kind jsonb;
begin
  if jsonb_typeof(given) is distinct from 'object' then
    perform gateledger_private.policy_fault(place, 'this is not a table', 'Give its fields as name = value.');
  end if;

  for v_name, v_value in select * from jsonb_each(given) loop
    v_kind := fields -> v_name;
    if v_kind is null and v_name in ('tests', 'redact_secrets', 'max_open_threads') then
      perform gateledger_private.policy_fault(place, format('%s belongs at the top of the policy', v_name),
        'Move it above the first [table]: in TOML, a line belongs to the table above it.');
    elsif v_kind is null then
      perform gateledger_private.policy_fault(place,
        format('the field %s is unknown', gateledger_private.quoted(v_name)),
        gateledger_private.did_you_mean(v_name, array(select jsonb_object_keys(fields))));
    elsif jsonb_typeof(v_kind) = 'array' then
      if jsonb_typeof(v_value) <> 'string' or not v_kind @> v_value then
        perform gateledger_private.policy_fault(place,
          format('the %s %s is unknown', v_name, gateledger_private.quoted(v_value #>> '{}')),
          format('Give one of %s.', v_kind));
      end if;
    elsif v_kind = '"count"' then
      if v_value::text !~ '^[1-9][0-9]{0,8}$' and (v_name, v_value) <> ('standing_for', '0') then
        perform gateledger_private.policy_fault(place,
          format('%s is %s', v_name, gateledger_private.clip(v_value::text, 60)),
          'Give a whole number above zero, with no quotes. Times are in seconds.');
      end if;
    elsif v_kind = '"strings"' then
      if jsonb_typeof(v_value) <> 'array' or v_value @? 'strict $[*] ? (@.type() != "string" || @ == "")'
        or v_value = '[]' and v_name in ('values', 'days')
      then
        perform gateledger_private.policy_fault(place,
          format('%s is %s', v_name, gateledger_private.clip(v_value::text, 60)),
          'Give a list of strings that are not empty, as in ["a", "b"].');
      end if;
    elsif v_kind <> to_jsonb(jsonb_typeof(v_value)) or v_value in ('""', '[]') and v_name not in ('rules', 'tests') then
      perform gateledger_private.policy_fault(place,
        format('%s is %s', v_name, gateledger_private.clip(v_value::text, 60)),
        case v_kind #>> '{}'
          when 'number' then 'Give a number, with no quotes.'
          when 'boolean' then 'Give true or false, with no quotes.'
          when 'string' then 'Give text in quotes, which is not empty.'
          else format('Give a JSON %s that is not empty.', v_kind #>> '{}')
        end);
    end if;
  end loop;

  v_name := (select min(name) from unnest(required) name where not given ? name);
  if v_name is not null then
    perform gateledger_private.policy_fault(place, format('the field %s is missing', v_name), 'Add it.');
  end if;
end
$$;

comment on function gateledger_private.check_policy_fields is
  'Holds one table of a policy to its fields, each given as a JSON type, "count", "strings" or a list of choices.';

create or replace function gateledger_private.star_like(pattern text)
returns text
language sql immutable strict parallel safe
return replace(gateledger_private.like_literal(pattern), '*', '%');

comment on function gateledger_private.star_like is 'A name in which * stands for any text, as a LIKE pattern.';

create or replace function gateledger_private.names_overlap(one text, other text)
returns boolean
language sql immutable
return case
  when one = '' or other = '' then true
  -- Two patterns share a name unless their beginnings or their ends differ.
  when one like '%*%' and other like '%*%' then
    (starts_with(one, split_part(other, '*', 1)) or starts_with(other, split_part(one, '*', 1)))
    and (starts_with(reverse(one), split_part(reverse(other), '*', 1))
      or starts_with(reverse(other), split_part(reverse(one), '*', 1)))
  else one like gateledger_private.star_like(other) or other like gateledger_private.star_like(one)
end;

comment on function gateledger_private.names_overlap is 'Whether some name matches both. A blank one matches all.';

create or replace function gateledger_private.key_steps(place text, key text)
returns text[]
language plpgsql stable
as $$
begin
  if key ~ '^[.[:space:]]|[.[:space:]]$|[.][.]' then
    perform gateledger_private.policy_fault(place,
      format('the key %s is not a dotted path', gateledger_private.quoted(key)), 'Write it as in customer.note.');
  end if;
  return string_to_array(key, '.', '*');
end
$$;

comment on function gateledger_private.key_steps is
  'A dotted key as its steps. A * becomes a null step: the members of a list.';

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
