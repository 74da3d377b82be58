create or replace function gateledger_private.checked_moment(name text, value text)
returns timestamptz
language plpgsql stable
set timezone = 'UTC'
as $$
declare
  v_text text := gateledger_private.checked_text(name, value, 100);
  v_moment timestamptz;
begin
  if v_text is null then
    return null;
  end if;

  -- Postgres alone would also take 05/08/2026, and guess which number is the month.
  if v_text ~ '^[0-9]{4}-[0-9]{2}-[0-9]{2}($|[Tt ])' then
    begin
      v_moment := v_text::timestamptz;
    exception when data_exception then
      null;
    end;
  end if;

  if v_moment is null or v_moment < '1970-01-01' then
    perform gateledger_private.fail('invalid_argument',
      format('%s is %s, which is not a date or time since 1970.', name, gateledger_private.quoted(v_text)),
      'Write it as 2026-09-02 or 2026-09-02T14:30:00Z. Without a zone it is in UTC.');
  elsif v_moment > now() + interval '1 day' then
    perform gateledger_private.fail('invalid_argument',
      format('%s is %s, which is in the future.', name, gateledger_private.quoted(v_text)),
      'Give the time that it happened, or leave it out to mean now.');
  end if;
  return v_moment;
end
$$;

comment on function gateledger_private.checked_moment is
  'An argument that is a past time in ISO 8601. Blank gives null.';
