create or replace function gateledger_private.ascii_escaped(value text)
returns text
language plpgsql immutable parallel safe
set standard_conforming_strings = on
as $$
begin
  if octet_length(value) = length(value) or length(value) > 1000 then
    return value;
  end if;
  return (
    select string_agg(case
      when code < 128 then letter
      when code <= 65535 then '\u' || lpad(to_hex(code), 4, '0')
      else '\u' || to_hex(55232 + (code >> 10)) || '\u' || to_hex(56320 + (code & 1023))
    end, '' order by n)
    from string_to_table(value, null) with ordinality letters (letter, n), ascii(letter) code
  );
end
$$;

comment on function gateledger_private.ascii_escaped is
  'Text of up to 1,000 characters as many JSON writers spell it, with an escape for all but ASCII.';
