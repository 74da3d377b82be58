-- Reading and writing dates and times.

create or replace function gateledger_private.parse_date(value text)
returns date
language plpgsql immutable strict parallel safe
set standard_conforming_strings = on
as $$
declare
  v_months constant text[] :=
    '{january,february,march,april,may,june,july,august,september,october,november,december}'::text[];
  v_time constant text := '(?:(?:t|,? |,? at )[0-9]{1,2}(?::?[0-9]{2}){0,2}(?:[.,][0-9]+)?(?: ?[ap]m)?'
    '(?: ?[a-z]{1,5})?(?: ?[+-][0-9]{1,2}(?::?[0-9]{2})?)?(?: ?[[(][a-z_/ +0-9-]+[])])?)?$';
  v_text text := lower(gateledger_private.trimmed(value) collate "C");
  v_parts text[];
  v_year integer;
  v_month integer;
  v_day integer;
begin
  if length(v_text) > 100 then
    return null;
  end if;
  v_text := regexp_replace(v_text, '[ \t\u00a0\u202f]+', ' ', 'g');
  v_text := regexp_replace(v_text, '^(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? ', '');

  -- Each spelling is brought to year, month, day.
  v_parts := coalesce(
    regexp_match(v_text, '^([0-9]{4})[-/. ]([0-9]{1,2}|[a-z]{3,9})[-/. ]([0-9]{1,2})' || v_time),
    regexp_match(v_text, '^([0-9]{4})([0-9]{2})([0-9]{2})' || v_time)
  );
  if v_parts is null then
    v_parts := regexp_match(v_text,
      '^([0-9]{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?(?:\.? |[-/.])'
      '([0-9]{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?(?:\.?,? |[-/.,])([0-9]{4})' || v_time);
    v_parts := case
      when v_parts[1] ~ '^[a-z]' then array[v_parts[3], v_parts[1], v_parts[2]]
      when v_parts[2] ~ '^[a-z]' then array[v_parts[3], v_parts[2], v_parts[1]]
      -- Two numbers are a date only when swapping them could not give another one.
      when v_parts[1]::integer > 12 or v_parts[1]::integer = v_parts[2]::integer then
        array[v_parts[3], v_parts[2], v_parts[1]]
      when v_parts[2]::integer > 12 then array[v_parts[3], v_parts[1], v_parts[2]]
    end;
  end if;
  if v_parts is null or v_parts[3] ~ '^[a-z]' then
    return null;
  end if;

  v_year := v_parts[1]::integer;
  v_day := v_parts[3]::integer;
  if v_parts[2] ~ '^[0-9]' then
    v_month := v_parts[2]::integer;
  else
    v_month := (select n from generate_series(1, 12) n where starts_with(v_months[n], v_parts[2]));
  end if;

  if v_year >= 1 and v_month between 1 and 12 then
    if extract(day from make_date(v_year, v_month, 1) + v_day - 1) = v_day then
      return make_date(v_year, v_month, v_day);
    end if;
  end if;
  return null;
end
$$;

comment on function gateledger_private.parse_date is
  'The date as written, when the spelling has one reading; else null. A cast would accept "yesterday" and guess at
  03/04/2026.';

create or replace function gateledger_private.date_problem(name text, value text)
returns text
language sql stable parallel safe
return format('%s is %s, which %s.', name, gateledger_private.quoted(value), case
  when value ~ '^\s*(0?[1-9]|1[0-2])[-/.](0?[1-9]|1[0-2])[-/.][0-9]{2,4}' then
    'is ambiguous: day and month could be either way round'
  else 'is not a date with a year, a month and a day'
end);

comment on function gateledger_private.date_problem is 'Why parse_date gave null for this text.';

create or replace function gateledger_private.utc(moment timestamptz)
returns text
language sql stable strict parallel safe
return to_char(moment at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"');

comment on function gateledger_private.utc is 'A moment in RFC 3339, the same whatever the session''s time zone.';

create or replace function gateledger_app.leaf_time(moment timestamptz)
returns text
language sql stable parallel safe
return case
  when moment >= '0001-01-01 00:00Z' and isfinite(moment)
    then to_char(moment at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"')
  -- Only an edit puts a time out here, where the format above would drop the era and so hide the edit.
  else to_jsonb(moment at time zone 'UTC') #>> '{}'
end;

comment on function gateledger_app.leaf_time is 'A moment as a leaf spells it, whatever the session''s settings.';
