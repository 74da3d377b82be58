-- Compiling the conditions on a text, a choice and the time.

create or replace function gateledger_private.compile_regex(
  place text, written jsonb, condition gateledger_private.condition
)
returns gateledger_private.condition
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  v_regex text := replace(written ->> 'value', '\\', '');
begin
  -- Such a rule would load, and then never match what its author meant.
  if v_regex ~ '\\[bB]' then
    perform gateledger_private.policy_fault(place, 'in a Postgres regex \b is a backspace',
      'Write \y for a word boundary.');
  end if;
  perform regexp_like('', written ->> 'value');

  -- Postgres matches in one pass over the text, but for these two. Longer text than this is in doubt.
  condition.longest := case
    when v_regex ~ '\\[1-9]' then 256  -- A back reference.
    when v_regex ~ '\(\?<?[=!]' then 4096  -- A look ahead or behind.
  end;
  condition.pattern := written ->> 'value';
  return condition;
exception when invalid_regular_expression then
  perform gateledger_private.policy_fault(place, sqlerrm, 'Rules use Postgres regular expressions.');
  return null;
end
$$;

comment on function gateledger_private.compile_regex is 'Checks a regex, and bounds the text that a slow one reads.';

create or replace function gateledger_private.compile_one_of(
  place text, written jsonb, condition gateledger_private.condition
)
returns gateledger_private.condition
language plpgsql stable
as $$
begin
  if written @? 'strict $.values[*].type() ? (@ == "object" || @ == "array" || @ == "null")' then
    perform gateledger_private.policy_fault(place, 'values holds a list or a table',
      'Give strings, numbers or booleans.');
  end if;
  condition.choices := written -> 'values';
  condition.texts := array(select distinct jsonb_typeof(choice) from jsonb_array_elements(condition.choices) choice);
  return condition;
end
$$;

comment on function gateledger_private.compile_one_of is
  'Checks the choices, and notes their JSON types. A value of another type is in doubt.';

create or replace function gateledger_private.compile_hours(
  place text, written jsonb, condition gateledger_private.condition
)
returns gateledger_private.condition
language plpgsql stable
as $$
declare
  v_days constant jsonb := '["mon", "tue", "wed", "thu", "fri", "sat", "sun"]'::jsonb;
  v_hours jsonb := jsonb_build_object('from', '00:00', 'to', '24:00', 'days', v_days, 'zone', 'UTC') || written;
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

  condition.starts := (v_hours ->> 'from')::time;
  condition.ends := (v_hours ->> 'to')::time;
  condition.choices := v_hours -> 'days';
  condition.pattern := v_zone;
  return condition;
end
$$;

comment on function gateledger_private.compile_hours is 'Checks the times, days and zone, and fills in those left out.';

create or replace function gateledger_private.hours_holds(condition gateledger_private.condition, made_at timestamptz)
returns boolean
language plpgsql stable
as $$
declare
  v_now timestamp := made_at at time zone condition.pattern;
begin
  -- Hours that pass midnight belong to the day on which they start.
  if condition.ends < condition.starts and v_now::time < condition.ends then
    return condition.choices ? to_char(v_now - interval '1 day', 'dy');
  end if;
  return condition.choices ? to_char(v_now, 'dy') and v_now::time >= condition.starts
    and (v_now::time < condition.ends or condition.ends < condition.starts);
end
$$;

comment on function gateledger_private.hours_holds is 'Whether a call is made from "from" until just before "to".';
