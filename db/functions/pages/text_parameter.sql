create or replace function gateledger_private.text_parameter(query jsonb, name text)
returns text
language plpgsql stable
as $$
begin
  if jsonb_typeof(query -> name) = 'array' then
    perform gateledger_private.fail('invalid_filter', format('%s is given more than once.', name), 'Give one value.');
  end if;
  return gateledger_private.checked_text(name, query ->> name, 200);
end
$$;

comment on function gateledger_private.text_parameter is
  'Up to 200 characters out of a URL''s query, trimmed. Blank gives null.';
