create or replace function gateledger_private.keyed_digest(value jsonb)
returns text
language plpgsql stable strict
set standard_conforming_strings = on
as $$
declare
  v_text text collate "C" := value::text;
begin
  -- 1.50 and 1.5 are one value, so a number loses its last zeros. Strings are matched only to be passed over.
  if v_text ~ '\.[0-9]*0[],}]' then
    v_text := regexp_replace(v_text, '("(?:[^"\\]|\\.)*")|(\.[0-9]*[1-9])0*|\.0+', '\1\2', 'g');
  end if;
  return encode(
    gateledger_private.hmac_sha256(v_text, (select s.digest_secret from gateledger_private.token_secret s)), 'hex');
end
$$;

comment on function gateledger_private.keyed_digest is
  'The same text for equal lists of JSON values, and one from which nobody without the secret can guess them.';
