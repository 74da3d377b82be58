create or replace function gateledger_private.integer_parameter(query jsonb, name text)
returns integer
language plpgsql stable
as $$
declare
  v_text text := gateledger_private.trimmed(query ->> name);
begin
  if v_text !~ '^0*[1-9][0-9]{0,8}$' then
    perform gateledger_private.fail('invalid_filter', format('%s is %s.', name, gateledger_private.quoted(v_text)),
      'Give a whole number from 1 to 999999999.');
  end if;
  return v_text::integer;
end
$$;

comment on function gateledger_private.integer_parameter is
  'A page number or size out of a URL''s query. Blank gives null.';
