create or replace function gateledger_private.split_words(folded text)
returns text[]
language sql immutable parallel safe
-- File names, numbers and hashes stay whole. Each separator costs a pass over the entry, and keeps near-copies of
-- a word out of the vocabulary. Nested replace() is far faster than translate() or a regular expression.
return string_to_array(
  replace(replace(replace(replace(replace(folded collate "C", '"', ' '), ',', ' '), '/', ' '), '`', ' '), '\', ' '),
  ' '
);

comment on function gateledger_private.split_words is
  'A text cut at every separator, empty pieces included. The index is built on it: a change needs a migration that rebuilds it.';
