create or replace function gateledger_private.with_private_keys_marked(readable text)
returns text
language plpgsql immutable parallel safe
set standard_conforming_strings = on
as $$
declare
  -- Anyone can write BEGIN and END around a command. So a line goes only if it is base64 with four capitals, and one
  -- of the long lines that directly follow BEGIN, or the last after those. A key file spells its line breaks \n.
  v_base64 constant text := '(?:[a-z0-9+/]*[A-Z]){4}[A-Za-z0-9+/]';
  v_break constant text := '(?:\s|\x01[nr])';
  v_long_line constant text := '(\x01[nr]|[^A-Za-z0-9+/\x01])(' || v_base64 || '{24,}=*)';
  v_last_line constant text := '(\x03' || v_break || '+)(' || v_base64 || '*=*)(?=' || v_break || '*$)';
  v_gap constant text := '(?:' || v_break || '|["'',>\x01\x02-])+';
  v_opening constant text := '^[A-Z ]*PRIVATE KEY(?: BLOCK)?-----'
    || '(?:' || v_gap || '(?:Proc-Type|DEK-Info|Version|Comment): [A-Za-z0-9 .,()-]*)*'
    || '(?:' || v_gap || '[A-Za-z0-9+/]{28,}=*)+';
  v_marked constant text := '\1' || chr(3) || '\2' || chr(3);
begin
  return (
    select string_agg(
      case when n > 1 and opening is not null then
        regexp_replace(regexp_replace(opening, v_long_line, v_marked, 'g') || substr(body, length(opening) + 1),
          v_last_line, v_marked) || substr(part, length(body) + 1)
      else part end,
      '-----BEGIN ' order by n)
    from string_to_table(readable collate "C", '-----BEGIN ') with ordinality parts (part, n),
      split_part(part, '-----END', 1) body,
      regexp_substr(body, v_opening) opening
  );
end
$$;

comment on function gateledger_private.with_private_keys_marked is
  'Text with chr(3) on both sides of each line of a PEM private key.';
