create or replace function gateledger_private.coerce_argument(name text, value jsonb, type text)
returns jsonb
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  v_kind text := jsonb_typeof(value);
  v_text text := case when v_kind not in ('object', 'array') then value #>> '{}' end;
begin
  if v_kind is null or v_kind = 'null' then
    return null;
  elsif type = 'jsonb' then
    -- Models often send an object as a string that holds it.
    return case
      when v_kind = 'string' and v_text ~ '^\s*\{' then gateledger_private.parse_json(name, v_text)
      else value
    end;
  elsif type = 'text' then
    if v_kind in ('string', 'number') then
      return value;
    end if;
  elsif btrim(v_text) = '' then
    return null;
  elsif type = 'boolean' then
    if gateledger_private.parse_boolean(v_text) is not null then
      return to_jsonb(gateledger_private.parse_boolean(v_text));
    end if;
  elsif v_text ~ '^ *-?[0-9]{1,18}(\.0+)? *$' and (type = 'bigint' or v_text !~ '^ *-?[0-9]{10}') then
    return to_jsonb(v_text::numeric::bigint);
  end if;

  perform gateledger_private.fail('invalid_argument',
    format('%s is %s.', name, case v_kind
      when 'string' then gateledger_private.quoted(v_text)
      else coalesce(v_text, 'a JSON ' || v_kind)
    end),
    case type
      when 'text' then 'Give a string.'
      when 'boolean' then 'Give true or false.'
      when 'bigint' then 'Give a whole number of at most 18 digits.'
      else 'Give a whole number of at most 9 digits.'
    end);
  return null;
end
$$;

comment on function gateledger_private.coerce_argument is
  'A JSON or URL value as the argument''s type needs it, or null when it is absent.';
