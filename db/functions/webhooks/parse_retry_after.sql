create or replace function gateledger_private.parse_retry_after(header text)
returns timestamptz
language plpgsql stable strict
as $$
declare
  v_latest timestamptz := now() + interval '24 hours';
begin
  if header ~ '^[0-9]{1,9}$' then
    return least(now() + make_interval(secs => header::integer), v_latest);
  elsif header ~ '^[A-Z][a-z]{2}, [0-9]{2} [A-Z][a-z]{2} [0-9]{4} [0-9:]{8} GMT$' then
    return least(header::timestamptz, v_latest);
  end if;
  return null;
exception when data_exception then
  return null;
end
$$;

comment on function gateledger_private.parse_retry_after is
  'The moment that a Retry-After header names, at most a day ahead. Null when it is neither seconds nor an HTTP date.';
