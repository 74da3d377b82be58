create or replace function gateledger_private.posting_runs(postings bigint[])
returns table (base bigint, offsets integer[])
language sql immutable parallel safe
begin atomic
  -- An offset has 31 bits, so postings further apart than that go in separate runs.
  select run.base, array(select (unnest(run.members) - run.base)::integer)
  from (select min(p) as base, array_agg(p) as members from (select unnest(postings)) u (p) group by p >> 31) run;
end;

comment on function gateledger_private.posting_runs is 'Postings in the form that older_postings keeps.';
