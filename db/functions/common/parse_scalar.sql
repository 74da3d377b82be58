create or replace function gateledger_private.parse_scalar(value text, type text)
returns jsonb
language plpgsql stable strict
as $$
declare
  v_value jsonb;
begin
  if octet_length(value) > 1000 then
    return null;
  elsif type in ('integer', 'bigint') then
    return case
      when value ~ '^-?[0-9]{1,18}([.]0+)?$' and (type = 'bigint' or value !~ '^-?[0-9]{10}')
      then to_jsonb(value::numeric::bigint)
    end;
  elsif type = 'boolean' then
    return to_jsonb(gateledger_private.parse_boolean(value));
  elsif type = 'date' then
    return to_jsonb(gateledger_private.parse_date(value));
  end if;

  -- A cast alone would accept "NaN" and "yesterday", and read a time without a zone in the session's.
  if type in ('numeric', 'real', 'double precision')
    and value !~ '^[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]{1,2})?$'
  then
    return null;
  elsif type = 'timestamp with time zone'
    and value !~* '^[0-9]{4}-[0-9]{2}-[0-9]{2}[t ][0-9]{2}:[0-9:.]+ ?(z|[-+][0-9]{2}(:?[0-9]{2})?)$'
  then
    return null;
  end if;

  begin
    execute format('select to_jsonb($1::%s)', type::regtype) into v_value using value;
  exception when data_exception or check_violation then
    return null;
  end;
  return v_value;
end
$$;

comment on function gateledger_private.parse_scalar is
  'Text as the JSON of a value of that type, or null when it is not one or has more than one reading.';
