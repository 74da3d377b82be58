-- A posting says that an entry holds a word. It is one number, so that postings sort by id: the decision's id, then
-- six bits for the entry's length on a log scale, then four for how often the word occurs. Ranking needs all three.

create or replace function gateledger_private.posting(id bigint, bytes integer, occurrences bigint)
returns bigint
language sql immutable parallel safe
return id * 1024 + least(round(3 * ln(greatest(bytes, 1)::float8) / ln(2::float8))::integer, 63) * 16
  + least(occurrences, 15);

create or replace function gateledger_private.posted_id(posting bigint)
returns bigint
language sql immutable strict parallel safe
return posting >> 10;

create or replace function gateledger_private.posted_bytes(posting bigint)
returns float8
language sql immutable strict parallel safe
return 2::float8 ^ (((posting >> 4) & 63)::float8 / 3);

create or replace function gateledger_private.posted_occurrences(posting bigint)
returns integer
language sql immutable strict parallel safe
return (posting & 15)::integer;
