create or replace function gateledger_private.rest_word(parse gateledger_private.rest_parse, bare text)
returns gateledger_private.rest_parse
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  v_parse gateledger_private.rest_parse := parse;
  v_source text;
begin
  if starts_with(parse.unread, '"') then
    v_source := substring(parse.unread from '^"(?:[^"\\]|\\.)*"');
    if v_source is null then
      perform gateledger_private.rest_expected('a closing quote', parse.unread);
    end if;
    v_parse.name := regexp_replace(substr(v_source, 2, length(v_source) - 2), '\\(.)', '\1', 'g');
  else
    v_source := substring(parse.unread from bare);
    v_parse.name := v_source;
  end if;
  v_parse.unread := substr(parse.unread, length(v_source) + 1);
  return v_parse;
end
$$;

comment on function gateledger_private.rest_word is
  'Reads into name either text in double quotes, with backslash escapes, or what the pattern "bare" matches.';
