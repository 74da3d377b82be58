-- The limits on an argument, each refused in the same words.

create or replace function gateledger_private.checked_text(
  name text, value text, max_length integer, required boolean default false
)
returns text
language plpgsql stable
as $$
declare
  v_value text := gateledger_private.trimmed(value);
begin
  if v_value is null and required then
    perform gateledger_private.fail('invalid_argument', format('%s is required.', name), 'It cannot be blank.');
  elsif length(v_value) > max_length then
    perform gateledger_private.fail('invalid_argument',
      format('%s has %s characters, and the limit is %s.', name, length(v_value), max_length), 'Shorten it.');
  end if;
  return v_value;
end
$$;

comment on function gateledger_private.checked_text is
  'A text argument, trimmed and within its limit. Blank gives null.';

create or replace function gateledger_private.checked_choice(
  name text, value text, choices text[], required boolean default false
)
returns text
language plpgsql stable
as $$
declare
  v_value text := lower(gateledger_private.checked_text(name, value, 200, required) collate "C");
begin
  if v_value collate "C" <> all (choices) then
    perform gateledger_private.fail('invalid_argument', format('%s is %s.', name, gateledger_private.quoted(value)),
      format('Give one of %s.', array_to_string(choices, ', ')));
  end if;
  return v_value;
end
$$;

comment on function gateledger_private.checked_choice is
  'An argument that is one of a few words, in any letter case. Blank gives null.';

create or replace function gateledger_private.checked_integer(
  name text, value bigint, least_value bigint, greatest_value bigint
)
returns bigint
language plpgsql stable
as $$
begin
  if value not between least_value and greatest_value then
    perform gateledger_private.fail('invalid_argument', format('%s is %s, which is out of range.', name, value),
      format('Give a number from %s to %s.', least_value, greatest_value));
  end if;
  return value;
end
$$;

comment on function gateledger_private.checked_integer is 'A whole-number argument within its range. Null stays null.';

create or replace function gateledger_private.checked_json(
  name text, value jsonb, max_levels integer, max_bytes integer
)
returns jsonb
language plpgsql stable
as $$
declare
  v_oversized boolean;
  v_bytes bigint;
begin
  -- Most payloads are too small to break any bound: a level takes 8 bytes to store. #> undoes any compression.
  if pg_column_size(value #> '{}') <= 8 * max_levels then
    if octet_length(value::text) <= 400 then
      return value;
    end if;
  end if;

  if jsonb_path_exists(value,
    format('strict $.**{%s} ? (@.type() == "object" || @.type() == "array")', max_levels)::jsonpath
  ) then
    perform gateledger_private.fail('invalid_json', format('%s is nested too deeply.', name),
      'Flatten it. An entry or payload may have 64 levels.');
  end if;

  -- 1e100000 takes a few bytes to store and 100 KB to print, so numbers are measured before the whole is printed.
  select bool_or(oversized), sum(case when not oversized then length(number::text) end)
  into v_oversized, v_bytes
  from (
    select item::numeric, abs(item::numeric) >= 1e400 or scale(item::numeric) > 400
    -- Through an array, because jsonb_path_query takes quadratic time to hand out many results.
    from jsonb_array_elements(jsonb_path_query_array(value, 'strict $.** ? (@.type() == "number")')) item
  ) numbers (number, oversized);

  if v_oversized then
    perform gateledger_private.fail('invalid_json',
      format('%s holds a number with more than 400 digits before or after the point.', name), 'Send it as a string.');
  end if;

  if v_bytes > max_bytes or octet_length(value::text) > max_bytes then
    perform gateledger_private.fail('too_large',
      format('%s is larger than the limit of %s KiB.', name, max_bytes / 1024), 'Link to bulky content instead.');
  end if;
  return value;
end
$$;

comment on function gateledger_private.checked_json is 'JSON that is neither too deep nor too long to print.';
