create or replace function gateledger_private.visible(value text)
returns text
language plpgsql immutable strict parallel safe
set standard_conforming_strings = on
as $$
declare
  -- Controls but for tab and newline, line separators, direction marks, and characters with no width.
  v_hidden constant text := '[\u0001-\u0008\u000b-\u001f\u007f-\u009f\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5'
    '\u180b-\u180f\u200b-\u200f\u2028-\u202e\u2060-\u206f\u3164\ufe00-\ufe0e\ufeff\uffa0\ufff9-\ufffb'
    '\U000e0000-\U000e0fff]';
  v_text text := value;
  v_character text;
  v_point integer;
begin
  if v_text !~ v_hidden then
    return v_text;
  end if;

  for v_character in select distinct hit[1] from regexp_matches(value, v_hidden, 'g') hit loop
    v_point := ascii(v_character);
    v_text := replace(v_text, v_character, case
      when v_point <= 65535 then '\u' || lpad(to_hex(v_point), 4, '0')
      else '\u' || to_hex(55232 + (v_point >> 10)) || '\u' || to_hex(56320 + (v_point & 1023))
    end);
  end loop;
  return v_text;
end
$$;

comment on function gateledger_private.visible is
  'Text with each invisible character written as its JSON escape, so that nothing hides from a reader.';
