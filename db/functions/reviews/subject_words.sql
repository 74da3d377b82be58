create or replace function gateledger_private.subject_words(subject text)
returns text[]
language sql immutable parallel safe
-- The parser would keep a path or a host whole.
return tsvector_to_array(to_tsvector('pg_catalog.simple', translate(subject, '/.-<>', '     ')));

comment on function gateledger_private.subject_words is 'The different words of a subject. An index is built on it.';
