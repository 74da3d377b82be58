create or replace function gateledger_private.bare_word(piece text)
returns text
language sql immutable strict parallel safe
return btrim(piece, '.:;()[]{}<>''!?*/\');

comment on function gateledger_private.bare_word is
  'A piece of text without the punctuation around it. A change to it needs a migration that rebuilds the index.';
