create or replace function gateledger_private.inert(value text, max_length integer)
returns text
language plpgsql immutable strict parallel safe
set standard_conforming_strings = on
as $$
declare
  v_text text := regexp_replace(gateledger_private.clip(value, max_length), '[ \t\r\n]+', ' ', 'g');
begin
  -- Each service has its own markup, so whatever starts a mention or a link in any of them becomes a look-alike.
  v_text := translate(v_text, '@#<>[]&', U&'\FF20\FF03\2039\203A\FF3B\FF3D\FF06');
  v_text := replace(v_text, '//', U&'/\2215');
  -- Many also link a bare host name, and take these four for its dots. A number keeps its decimal point.
  v_text := regexp_replace(v_text, '\.(?=[^\s0-9]|[0-9]+[^\s0-9,])|[\u3002\uff0e\uff61]', U&'\2024', 'g');
  return gateledger_private.visible(v_text);
end
$$;

comment on function gateledger_private.inert is
  'An agent''s text on one line, for a chat or an e-mail, unable to mention anyone or to become a link.';
