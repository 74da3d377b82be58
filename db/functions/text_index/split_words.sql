create or replace function gateledger_private.split_words(folded text)
returns text[]
language sql immutable parallel safe
-- Paths, numbers and hashes stay whole. A backslash stays on the piece that it starts, so that word_forms can tell
-- JSON's \n from the letter. Nested replace() is far faster than translate() or a regular expression.
return string_to_array(
  replace(replace(replace(replace(folded collate "C", '"', ' '), ',', ' '), '`', ' '), '\', ' \'),
  ' '
);

comment on function gateledger_private.split_words is
  'A text cut at every separator, empty pieces included. A change to it needs a migration that rebuilds the index.';
