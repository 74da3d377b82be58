create or replace function gateledger_private.query_spellings(query text)
returns text[]
language sql stable strict parallel safe
return array(
  select distinct gateledger_private.fold(spelling)
  from unnest(array[query, left(substr(to_json(query)::text, 2), -1)]) spelling
);

comment on function gateledger_private.query_spellings is 'A query as typed and as JSON would escape it, both folded.';
