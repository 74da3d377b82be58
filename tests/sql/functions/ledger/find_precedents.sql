\ir ../../begin.psql
select plan(43);

create function tap.rate(n integer, title text, reason text, surface text default 'shop', corrects text default null)
returns jsonb language sql return gateledger.record_decision('pr', surface, jsonb_build_object(
  'pr', 'https://git.example.com/acme/shop/pull/' || n, 'decided_at', '2026-03-01', 'decision', 'hold',
  'title', title, 'reason', reason, 'ratings', '{"complexity": "small"}'::jsonb
), corrects_id => id_of(corrects));

create function tap.alike(entry jsonb, surface text default null, size integer default 10) returns text
language sql return (
  select coalesce(string_agg(p ->> 'title', ' '), '')
  from jsonb_array_elements(gateledger.find_precedents('pr', entry, surface, size) -> 'precedents') p
);

select matches(gateledger.find_precedents('pr', '{"title": "rounding"}') #>> '{warnings,0}', 'nothing has been rated',
  'an empty ledger says so');
select rate(1, 'A', e'Rounding in lib/cart_total.py.\nInvoices drift by a cent.');
select is(alike('{"title": "rounding"}'), 'A', 'one entry can be a precedent');
select is(alike('{"title": "a reason for complexity"}'), '', 'but not by its keys');

select count(rate(100 + n, 'filler' || n, 'Routine change ' || md5(n::text))) from generate_series(1, 30) n;
select rate(2, 'B', 'Rounding of the progress bar', 'web');
select rate(3, 'C1', 'Webhook retries'), rate(3, 'C2', 'Looked again.');
select rate(4, 'D1', 'Coupon stacking');
select rate(4, 'D2', 'Coupon stacking', corrects => 'D1');
select rate(5, 'E', 'Quota reset');
select gateledger.record_decision('pr', 'shop', '{"reason": "Quota: the wrong URL"}', retracts_id => id_of('E'));
select receipt('{"title": "F1", "reason": "Locale fallback", "rollback_plan": "None"}');
select gateledger.record_decision('pr', 'shop', '{"title": "F2"}', corrects_id => id_of('F1'));
select receipt('{"title": "G", "reason": "Rounding"}', gate => 'issue_work');
insert into gateledger_private.gate_decision_feedbacks (gate_decision_id, verdict, channel)
values (id_of('A'), 'wrong', 'imported');
select gateledger.record_outcome('pr', 'https://git.example.com/acme/shop/pull/1', 'reverted');

create function tap.searches(stage text) returns setof text language sql as $$
  select is(alike(entry::jsonb, surface), found, stage || what) from (values
    ('{"summary": "Fix ROUNDING", "x": {"files": ["lib/cart_total.py"]}}', null, 'A B', 'the best first, by any keys'),
    ('{"title": "rounding"}', 'Web', 'B', 'one surface'),
    ('{"title": "the cart"}', null, 'A', 'a part of a path'),
    ('{"title": "invoices"}', null, 'A', 'a word that starts a line'),
    ('{"title": "webhook"}', null, 'C2', 'the newest rating speaks for its artifact'),
    ('{"title": "coupon"}', null, 'D2', 'a correction replaces what it corrects'),
    ('{"title": "locale"}', null, 'F2', 'also without a URL'),
    ('{"title": "quota"}', null, '', 'a retracted rating is no precedent, and nor is the retraction'),
    ('{"title": "rollback plan"}', null, '', 'a key is no likeness'),
    ('{"pr": "https://git.example.com/acme/shop/pull/101", "decided_at": "2026-03-01", "decision": "hold",
      "title": "Of the zebra", "ratings": {"complexity": "small"}}', null, '', 'nor is what every entry says'),
    ('{"title": "routine"}', null, '', 'nor one common word'),
    ('{}', null, '', 'an empty draft')
  ) cases (entry, surface, found, what)
$$;

create temporary table queued as select gateledger.find_precedents('pr', '{"a": "rounding cart_total.py"}') as answer;
select searches('queued: ');
select gateledger_private.index_batch();
select is(gateledger.find_precedents('pr', '{"a": "rounding cart_total.py"}'), answer, 'indexing changes no score')
from queued;
select is(gateledger_private.precedents_of(id_of('A'), 5) #>> '{0,title}', 'B', 'a decision is not its own precedent');
select is(gateledger_private.precedents_of(id_of('D1'), 5), '[]', 'nor is its correction');

set local role gateledger_reader;
select searches('indexed: ');
select is(alike('{"title": "rounding cart"}', size => 1), 'A', 'max_results');

select gateledger.find_precedents('pr', '{"title": "Invoices in lib/cart_total.py"}') #> '{precedents,0}' as best \gset
select ok(:'best'::jsonb -> 'terms' ?& '{invoices,lib/cart_total.py}', 'a precedent has the terms that matched');
select is(:'best'::jsonb #>> '{excerpt,field}', 'reason', 'an excerpt');
select is(:'best'::jsonb #>> '{human_feedback,0,verdict}', 'wrong', 'its notes');
select is(:'best'::jsonb #>> '{outcomes,0,outcome}', 'reverted', 'and its outcomes');

select matches(gateledger.find_precedents('pr', '{"title": "zebra"}') #>> '{warnings,0}', 'No past decision is similar',
  'nothing similar says so');
select matches(gateledger.find_precedents('pr', '{"title": "rounding"}', 'shopp') ->> 'warnings', 'shop\\"',
  'a misspelt surface gets the nearest');
select refuses('select gateledger.find_precedents(' || arguments || ')', code, arguments) from (values
  ($$'nope', '{}'$$, 'unknown_gate'), ($$'pr', '"text"'$$, 'invalid_entry'), ($$'pr', null$$, 'invalid_entry'),
  ($$'pr', '{}', null, 101$$, 'invalid_argument'), ($$null, '{}'$$, 'invalid_argument'),
  ($$'pr', jsonb_build_object('a', repeat('a', 600000))$$, 'too_large')
) cases (arguments, code);

select * from finish();
