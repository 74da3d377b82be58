-- Trimming, folding and quoting text, so that a caller's words stay text wherever they are shown.

create or replace function gateledger_private.trimmed(value text)
returns text
language sql immutable parallel safe
return nullif(btrim(value,
  U&' \0009\000A\000B\000C\000D\0085\00A0\1680'
  '\2000\2001\2002\2003\2004\2005\2006\2007\2008\2009\200A\2028\2029\202F\205F\3000\FEFF'
), '');

comment on function gateledger_private.trimmed is 'Text without the whitespace at its ends, or null when it is blank.';

create or replace function gateledger_private.fold(value text)
returns text
language sql immutable strict parallel safe
-- İ and ς are the two letters that ICU does not lower one for one, whatever stands beside them.
return replace(lower(replace(value, U&'\0130', 'i') collate "und-x-icu"), U&'\03C2', U&'\03C3');

comment on function gateledger_private.fold is
  'Text for comparing without letter case, the same under every database locale.';

create or replace function gateledger_private.clip(value text, max_length integer)
returns text
-- In SQL it could seldom be inlined, and would be planned again in every transaction.
language plpgsql immutable parallel safe
set standard_conforming_strings = on
as $$
begin
  return case when length(value) > max_length then left(value, max_length - 1) || U&'\2026' else value end;
end
$$;

comment on function gateledger_private.clip is 'Text cut to a length, with an ellipsis where it was cut.';

create or replace function gateledger_private.visible(
  value text, lead text default '\u', keep_joiners boolean default false
)
returns text
language plpgsql immutable strict parallel safe
set standard_conforming_strings = on
as $$
declare
  -- Less U+FE0F, which only asks for the emoji form of what stands before it.
  v_hidden constant text := replace(gateledger_private.invisible_pattern(), '-\ufe0f', '-\ufe0e');
begin
  if value !~ v_hidden then
    return value;
  end if;

  -- The text between the invisible characters, each piece beside the character that ends it.
  return (
    select string_agg(piece || case
      when hit is null then ''
      -- One joiner after a character outside ASCII is spelling, as in Persian and in many emoji.
      when keep_joiners and hit[1] in (U&'\200C', U&'\200D') and ascii(right(piece, 1)) > 127 then hit[1]
      when ascii(hit[1]) <= 65535 then lead || lpad(to_hex(ascii(hit[1])), 4, '0')
      else lead || to_hex(55232 + (ascii(hit[1]) >> 10)) || lead || to_hex(56320 + (ascii(hit[1]) & 1023))
    end, '')
    from (select regexp_split_to_table(value, v_hidden), regexp_matches(value, v_hidden, 'g')) pieces (piece, hit)
  );
end
$$;

comment on function gateledger_private.visible is
  'Text with each invisible character written as its JSON escape, so that nothing hides from a reader.';

create or replace function gateledger_private.quoted(value text, max_length integer default 120)
returns text
language sql stable parallel safe
return coalesce(gateledger_private.visible(to_json(gateledger_private.clip(value, max_length))::text), 'null');

comment on function gateledger_private.quoted is
  'A caller''s text as a JSON string on one line, so that it cannot pass for our own words. A null length keeps it
  whole.';

create or replace function gateledger_private.like_literal(value text)
returns text
language sql immutable strict parallel safe
return replace(replace(replace(value, '\', '\\'), '%', '\%'), '_', '\_');

comment on function gateledger_private.like_literal is 'Text as a part of a LIKE pattern that matches only itself.';
