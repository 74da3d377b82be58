create or replace function gateledger_private.is_telling(word text)
returns boolean
language sql immutable parallel safe
return octet_length(word) > 1 and word ~ '[[:alnum:]]|[^ -~]' and ts_lexize('pg_catalog.english_stem', word) <> '{}';

comment on function gateledger_private.is_telling is
  'Whether sharing a word can mean anything: not a lone letter or digit, mere punctuation, or a word such as "the".';
