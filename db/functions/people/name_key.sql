create or replace function gateledger_private.name_key(name text)
returns text
language sql immutable parallel safe
return gateledger_private.fold(regexp_replace(normalize(gateledger_private.trimmed(name), nfkc), '\s+', ' ', 'g'));

comment on function gateledger_private.name_key is
  'A person''s name as it is compared, so that "Reviewer" is not a second "reviewer".';
