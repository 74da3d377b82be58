create or replace function gateledger_private.stored_postings(known gateledger_private.vocabulary)
returns setof bigint
language sql stable parallel safe
begin atomic
  select unnest(known.postings)
  union all
  select run.base + unnest(run.offsets)
  from (
    select o.base, o.offsets from gateledger_private.older_postings o
    where known.entries > cardinality(known.postings) and o.word = known.word and o.gate = known.gate
    order by o.base desc
  ) run;
end;

comment on function gateledger_private.stored_postings is 'All of a word''s postings, the newest runs first.';
