-- The conditions on a number, a text, the caller and the time.

create or replace function gateledger_private.upper_limit_holds(condition jsonb, value jsonb)
returns boolean
language sql immutable
return case when jsonb_typeof(value) = 'number' then value > condition -> 'value' end;

comment on function gateledger_private.upper_limit_holds is 'Whether a number is above the limit.';

create or replace function gateledger_private.lower_limit_holds(condition jsonb, value jsonb)
returns boolean
language sql immutable
return case when jsonb_typeof(value) = 'number' then value < condition -> 'value' end;

comment on function gateledger_private.lower_limit_holds is 'Whether a number is below the limit.';

create or replace function gateledger_private.between_holds(condition jsonb, value jsonb)
returns boolean
language sql immutable
return case when jsonb_typeof(value) = 'number' then value between condition -> 'min' and condition -> 'max' end;

comment on function gateledger_private.between_holds is 'Whether a number is from min to max, inclusive.';

create or replace function gateledger_private.contains_holds(condition jsonb, value jsonb)
returns boolean
language sql immutable
return case when jsonb_typeof(value) = 'string' then
  strpos(gateledger_private.fold(value #>> '{}'), gateledger_private.fold(condition ->> 'value')) > 0
end;

comment on function gateledger_private.contains_holds is 'Whether a string holds the text, in any letter case.';

create or replace function gateledger_private.compile_regex(place text, condition jsonb)
returns jsonb
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  v_regex text := replace(condition ->> 'value', '\\', '');
begin
  -- Such a rule would load, and then never match what its author meant.
  if v_regex ~ '\\[bB]' then
    perform gateledger_private.policy_fault(place, 'in a Postgres regex \b is a backspace',
      'Write \y for a word boundary.');
  end if;
  perform regexp_like('', condition ->> 'value');

  -- Postgres matches in one pass over the text, but for these two. Longer text than this is in doubt.
  return jsonb_strip_nulls(jsonb_build_object('longest', case
    when v_regex ~ '\\[1-9]' then 256  -- A back reference.
    when v_regex ~ '\(\?<?[=!]' then 4096  -- A look ahead or behind.
  end));
exception when invalid_regular_expression then
  perform gateledger_private.policy_fault(place, sqlerrm, 'Rules use Postgres regular expressions.');
  return null;
end
$$;

comment on function gateledger_private.compile_regex is 'Checks a regex, and bounds the text that a slow one reads.';

create or replace function gateledger_private.regex_holds(condition jsonb, value jsonb)
returns boolean
language sql immutable
return case when jsonb_typeof(value) = 'string' then (value #>> '{}') collate "und-x-icu" ~ (condition ->> 'value') end;

comment on function gateledger_private.regex_holds is 'Whether the regex is found in a string.';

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

create or replace function gateledger_private.compile_caller(condition jsonb)
returns jsonb
language sql stable
return jsonb_build_object('likes',
  array(select gateledger_private.star_like(name) from jsonb_array_elements_text(condition -> 'values') name)::text);

comment on function gateledger_private.compile_caller is 'The names as LIKE patterns.';

create or replace function gateledger_private.caller_holds(condition jsonb, call gateledger_private.policy_call)
returns boolean
language sql stable
return (call).caller_name like any ((condition ->> 'likes')::text[]);

comment on function gateledger_private.caller_holds is 'Whether the name of the key or login matches.';

create or replace function gateledger_private.compile_hours(place text, condition jsonb)
returns jsonb
language plpgsql stable
as $$
declare
  v_days constant jsonb := '["mon", "tue", "wed", "thu", "fri", "sat", "sun"]'::jsonb;
  v_hours jsonb := jsonb_build_object('from', '00:00', 'to', '24:00', 'days', v_days, 'zone', 'UTC') || condition;
  v_zone text := v_hours ->> 'zone';
  v_time text;
begin
  foreach v_time in array array[v_hours ->> 'from', v_hours ->> 'to'] loop
    if v_time !~ '^(([01]?[0-9]|2[0-3]):[0-5][0-9]|24:00)$' then
      perform gateledger_private.policy_fault(place, format('%s is not a time', gateledger_private.quoted(v_time)),
        'Write it on the 24-hour clock, as in "09:00" or "17:30".');
    end if;
  end loop;

  if (v_hours ->> 'from')::time = (v_hours ->> 'to')::time then
    perform gateledger_private.policy_fault(place, 'from and to are the same', 'For whole days, leave both out.');
  elsif not v_days @> (v_hours -> 'days') then
    perform gateledger_private.policy_fault(place,
      format('days is %s', gateledger_private.clip(v_hours ->> 'days', 60)), format('Give some of %s.', v_days));
  -- Postgres would also take "CET", and ignore summer time, or "UTC+2", and read it as two hours west.
  elsif v_zone <> 'UTC' and not (v_zone like '%/%' and v_zone in (select name from pg_timezone_names)) then
    perform gateledger_private.policy_fault(place, format('the zone %s is unknown', gateledger_private.quoted(v_zone)),
      'Give "UTC" or a place, as in "Europe/Paris".');
  end if;
  return v_hours;
end
$$;

comment on function gateledger_private.compile_hours is 'Checks the times, days and zone, and fills in those left out.';

create or replace function gateledger_private.hours_holds(condition jsonb, call gateledger_private.policy_call)
returns boolean
language plpgsql stable
as $$
declare
  v_now timestamp := call.made_at at time zone (condition ->> 'zone');
  v_from time := (condition ->> 'from')::time;
  v_to time := (condition ->> 'to')::time;
begin
  -- Hours that pass midnight belong to the day on which they start.
  if v_to < v_from and v_now::time < v_to then
    return condition -> 'days' ? to_char(v_now - interval '1 day', 'dy');
  end if;
  return condition -> 'days' ? to_char(v_now, 'dy') and v_now::time >= v_from and (v_now::time < v_to or v_to < v_from);
end
$$;

comment on function gateledger_private.hours_holds is 'Whether the call is made from "from" until just before "to".';
