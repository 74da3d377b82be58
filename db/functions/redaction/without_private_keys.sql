create or replace function gateledger_private.without_private_keys(value text, marker text)
returns text
language plpgsql immutable parallel safe
set standard_conforming_strings = on
as $$
begin
  -- Only lines of base64 with four capitals or more are replaced, so a command between BEGIN and END still shows.
  return (
    select string_agg(
      case when n > 1 and part ~ '^[A-Z ]*PRIVATE KEY( BLOCK)?-----' then
        regexp_replace(split_part(part, '-----END', 1), '(\s|\\[nr])(?:[a-z0-9+/]*[A-Z]){4}[A-Za-z0-9+/]*=*',
          '\1' || marker, 'g')
        || substr(part, length(split_part(part, '-----END', 1)) + 1)
      else part end,
      '-----BEGIN ' order by n)
    from string_to_table(value collate "C", '-----BEGIN ') with ordinality parts (part, n)
  );
end
$$;

comment on function gateledger_private.without_private_keys is 'Text with a marker for each line of a PEM private key.';
