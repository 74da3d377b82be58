create or replace function gateledger_private.rest_name(parse gateledger_private.rest_parse)
returns gateledger_private.rest_parse
language plpgsql stable
as $$
declare
  v_parse gateledger_private.rest_parse := parse;
begin
  v_parse.unread := ltrim(parse.unread);
  v_parse := gateledger_private.rest_word(v_parse, '^(?:[^-:.,>() ]|-(?!>)| +[^-:.,>() ])*');
  if v_parse.name = '' then
    perform gateledger_private.rest_expected('a name', parse.unread);
  elsif not starts_with(ltrim(parse.unread), '"') and v_parse.name ~ '^-(?![0-9]+$)|--|-$|- ' then
    perform gateledger_private.rest_expected('quotes around a name whose "-" does not join two words', parse.unread);
  end if;
  v_parse.unread := ltrim(v_parse.unread);
  return v_parse;
end
$$;

comment on function gateledger_private.rest_name is
  'Reads a column''s name, an alias or a JSON key, and the spaces around it.';
