create or replace function gateledger_private.name_key(name text)
returns text
language sql immutable parallel safe
-- Normalising a run of accents takes quadratic time, and cannot be cancelled. No stored name is nearly this long.
return gateledger_private.fold(
  regexp_replace(normalize(left(gateledger_private.trimmed(name), 1000), nfkc), '\s+', ' ', 'g')
);

comment on function gateledger_private.name_key is
  'A person''s name as it is compared, so that "Reviewer" is not a second "reviewer".';
