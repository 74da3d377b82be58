create or replace function gateledger_private.checked_web_address(name text, value text, required boolean)
returns text
language plpgsql stable
as $$
declare
  v_text text := gateledger_private.checked_prose(name, value, 2000, required);
  v_url text := gateledger_private.first_url(v_text);
begin
  if v_text is not null and v_url is null then
    perform gateledger_private.fail('invalid_argument',
      format('%s is %s, which is not a web address.', name, gateledger_private.quoted(v_text)),
      'Give a URL that starts with https:// or http://.');
  end if;
  return v_url;
end
$$;

comment on function gateledger_private.checked_web_address is
  'An argument that is a URL, read as the URL in an entry is, so that the two spellings agree. Blank gives null.';
