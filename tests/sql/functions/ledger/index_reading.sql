\ir ../../begin.psql
select plan(61);

alter table gateledger_private.gate_decisions alter column id restart with 1;

-- The owner's own INSERT, of several rows at once, is indexed and counted too.
insert into gateledger_private.gate_decisions (gate, surface, decision, title, payload)
select 'pr_merge', 'shop', 'Hold', 'n' || n, jsonb_build_object('reason', format('bulk word%sz extra%sa extra%sb', n, n, n))
from generate_series(1, 700) n;

-- Ids far apart, whose postings cannot share a run.
alter table gateledger_private.gate_decisions alter column id restart with 9000000000;
insert into gateledger_private.gate_decisions (gate, surface, title, payload) values
  ('pr_merge', 'web', 'long', jsonb_build_object('blob', repeat('ab', 900) || 'needle' || repeat('cd', 900) || ' tail')),
  ('pr_merge', 'web', 'huge', jsonb_build_object('blob', repeat('filler ', 10000) || 'faraway bulk')),
  ('pr_merge', 'web', 'path', jsonb_build_object('reason', e'See (lib/cart_total.py).\nSecond line of pull/722/files')),
  ('tool_call', 'shop', 'review', '{"reason": "needle"}');

create function pg_temp.total(filters jsonb) returns integer
language sql return (gateledger.search_decisions(filters) #> '{pagination,total_count}')::integer;

create function pg_temp.searches(stage text) returns setof text language sql as $$
  select is(titles(filters::jsonb), found, stage || what) from (values
    ('{"query": "ORD700"}', 'n700', 'part of a word'),
    ('{"query": "bulk word", "surface": "web"}', '', 'a phrase and another filter'),
    ('{"query": "lk word70z"}', 'n70', 'a phrase'),
    ('{"query": "bneedlec"}', 'long', 'the inside of a word too long to index'),
    ('{"query": "cd tai"}', 'long', 'a phrase that starts in such a word'),
    ('{"query": "faraway"}', 'huge', 'a word too far into an entry to index'),
    ('{"query": "b/cart_t"}', 'path', 'part of a path'),
    ('{"query": "ll/72"}', 'path', 'across the number in a URL'),
    ('{"query": "/722/f"}', 'path', 'from the slash before it'),
    ('{"query": "pull/"}', 'path', 'up to that slash'),
    ('{"query": "total.py)."}', 'path', 'a word with its punctuation'),
    ('{"query": "total.py:"}', '', 'a word with other punctuation'),
    ('{"query": ").\nsecond"}', 'path', 'a line break'),
    ('{"query": "needle", "gate": "tool_call"}', 'review', 'a review')
  ) cases (filters, found, what)
  union all
  select is(pg_temp.total(filters::jsonb), total, stage || what) from (values
    ('{"query": "bulk"}', 701, 'a common word'),
    ('{"query": "extra"}', 700, 'text in more words than are worth looking up'),
    ('{"query": "\", \""}', 0, 'separators alone'),
    ('{"surface": "shop", "decision": "HOLD"}', 700, 'a total from the tallies'),
    ('{}', 703, 'which leave out reviews, as the rows do')
  ) cases (filters, total, what)
$$;

select pg_temp.searches('while some wait: ');
select is(gateledger_private.index_batch(), 192, 'a batch takes the rest');
select pg_temp.searches('once indexed: ');
select cmp_ok((select count(*) from gateledger_private.decision_tallies), '<=', 3::bigint, 'the tallies are merged');
select is(found_after('select'), 'nothing', 'the index agrees with the record');

select gateledger.rebuild_search();
set local gin_fuzzy_search_limit = 1;
select pg_temp.searches('rebuilt, and with a setting that thins out index scans: ');
select is(found_after('select'), 'nothing', 'so does a rebuilt one');

select * from finish();
