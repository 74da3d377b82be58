\ir ../../begin.psql
select plan(14);

alter table gateledger_private.gate_decisions alter column id restart with 1;

-- The owner's own INSERT, of several rows at once, is indexed and counted too.
insert into gateledger_private.gate_decisions (gate, surface, decision, title, payload)
select 'pr_merge', 'shop', 'Hold', 'n' || n, jsonb_build_object('reason', format('bulk word%sz extra%sa extra%sb', n, n, n)) from generate_series(1, 700) n;
insert into gateledger_private.gate_decisions (gate, surface, title, payload) values
  ('pr_merge', 'web', 'long', jsonb_build_object('blob', repeat('ab', 900) || 'needle' || repeat('cd', 900) || ' tail')),
  ('tool_call', 'shop', 'review', '{"reason": "needle"}'),
  ('tool_call', 'shop', 'last of its pack', '{}'),
  ('pr_merge', 'web', 'newest', '{"reason": "not packed yet"}');

select results_eq('select count(*) from gateledger_private.unpacked_decisions', 'values (1::bigint)', 'all but the newest are packed');
select cmp_ok((select count(*) from gateledger_private.decision_tallies), '<', 130::bigint, 'tallies are merged as they grow');

create function pg_temp.total(filters jsonb) returns integer
language sql return (gateledger.search_decisions(filters) #> '{pagination,total_count}')::integer;
grant execute on function pg_temp.total to gateledger_reader;
set local role gateledger_reader;

select is(titles('{"query": "ORD700"}'), 'n700', 'part of a word');
select is(titles('{"query": "acked"}'), 'newest', 'a word that the vocabulary does not have yet');
select is(titles('{"query": "bulk word", "surface": "web"}'), '', 'a phrase and another filter');
select is(titles('{"query": "lk word70z"}'), 'n70', 'a phrase');
select is(titles('{"query": "bneedlec"}'), 'long', 'the inside of a word too long to index');
select is(titles('{"query": "cd tai"}'), 'long', 'a phrase that starts in such a word');
select is(pg_temp.total('{"query": "word"}'), 700, 'text in many words, looked up in batches');
select is(pg_temp.total('{"query": "extra"}'), 700, 'text in more words than are worth looking up');
select is(pg_temp.total('{"query": "\", \""}'), 0, 'separators alone');
select is(pg_temp.total('{"surface": "shop", "decision": "HOLD"}'), 700, 'a total from the tallies');
select is(pg_temp.total('{}'), 702, 'which leave out reviews, as the rows do');

reset role;
select gin_clean_pending_list('gateledger_private.gate_decisions_words');
set local gin_fuzzy_search_limit = 5;
select is(pg_temp.total('{"query": "bulk"}'), 700, 'a setting that thins out index scans changes nothing');

select * from finish();
