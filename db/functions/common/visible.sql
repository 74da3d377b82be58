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
