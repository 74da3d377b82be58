create or replace function gateledger_private.cut_at_ids(folded text)
returns text
language sql immutable strict parallel safe
return regexp_replace(folded collate "C", '([a-z])/([0-9])', '\1 \2', 'g');

comment on function gateledger_private.cut_at_ids is
  'Makes "pull/722" two words, or every URL would be a long new word in the vocabulary. A change to it needs a migration
  that rebuilds the index.';
