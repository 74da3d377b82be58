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
