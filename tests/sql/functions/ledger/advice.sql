-- An empty result always says why, and each suggestion finds what its warning says.
\ir ../../begin.psql
select plan(25);

create function tap.said(filters jsonb) returns text
language sql return (select string_agg(w, ' ') from jsonb_array_elements_text(gateledger.search_decisions(filters) -> 'warnings') w);
create function tap.suggested(filters jsonb) returns text
language sql return tap.titles(gateledger.search_decisions(filters) #> '{suggestions,0,filters}');

select is(said('{}'), 'No gate has recorded a decision yet.', 'an empty ledger');
insert into gateledger_private.gate_decisions (gate, surface, title, decided_at, payload)
values ('tool_call', 'refund', 'review', '2026-03-01', '{"subject": "Refund order 7"}');
select matches(said('{}'), 'only when the gate is tool_call, where this finds 1 decision\.', 'a ledger of reviews alone');

select receipt('{"title": "slack", "pr": "https://a.example.com/Shop/pull/722", "decided_at": "2026-03-01", "decision": "hold",
  "reason": "The rate\nlimit of Slack, in billing/invoice_totals.py", "flag": true, "files": ["a.py", "b.py"]}') is null;
select receipt('{"title": "cites", "pr": "https://a.example.com/Shop/pull/1722", "reason": "Like #722, at any rate"}', 'web') is null;
select gateledger.rebuild_search();
set local role gateledger_auditor;

select is(suggested('{"query": "order 7"}'), 'review', 'text that only a review holds');
select matches(said('{"query": "slack rate limit"}'), 'Matching is literal.*"slack" 1, "rate" 2, "limit" 1\.', 'each word is counted');
select is(suggested(jsonb_build_object('query', query)), 'slack', query || ' is found by its words')
from unnest(array['slack rate limit', 'rate limit of', '"flag":true']) query;
select matches(said('{"query": "invoice_totlas.py"}'), '"invoice_totlas.py" 0 \(did you mean "invoice_totals.py"\?\)', 'a misspelt file name');
select matches(said('{"words": "slack like"}'), 'in one entry.*"slack" 1, "like" 1', 'words that never meet');
select matches(said('{"entry": {"files": "a.py"}}'), 'an item of a list is written as', 'containment is explained');
select is(titles('{"entry": {"files": ["b.py"], "flag": true}}') || titles('{"entry": {"flag": true}}'), 'slackslack', 'and works as it says');

select is(titles('{"query": "#722"}') || ' ' || suggested('{"query": "#722"}'), 'cites slack', 'a number points to its artifact, and no longer one');
select is(suggested('{"artifact_url": "https://A.example.com/shop/PULL/722/"}'), 'slack', 'a URL in another case');
select matches(said('{"query": "rate "}'), '^The query starts or ends with white space', 'a trailing space');
select matches(said('{"query": " rate"}'), '^The query starts or ends with white space', 'also when it finds rows');

select is(said('{"from": "2020-01-01"}'), 'The date filter passed over 1 decision with no date.', 'a date filter');
select is(said('{"from": "2020-01-01", "query": "slack"}'), null, 'counts only rows that match otherwise');

select is(said('{"surface": "web", "decision": "hold"}'),
  'Without the filter surface, this finds 1 decision. Without the filter decision, this finds 1 decision.', 'known values that never meet');
select is(said('{"surface": "web", "query": "slack"}'), 'Without the filter surface, this finds 1 decision.', 'text on another surface');
select is(said('{"artifact_url": "https://a.example.com/Shop/pull/9"}'), 'Without the filter artifact_url, this finds 2 decisions.',
  'an artifact that nobody has rated');
select is(said('{"gate": "issue"}'), 'The gate issue_work has recorded no decision yet.', 'a gate with no rows');

select is(gateledger.search_decisions('{"words": "SLACK limit"}') #>> '{gate_decisions,0,excerpt,field}', 'title', 'a text hit has its excerpt');
select ok(not gateledger.search_decisions('{}') #> '{gate_decisions,0}' ? 'excerpt', 'and no other row has');

reset role;
insert into gateledger_private.gate_decisions (gate, surface, title, payload)
select 'pr_merge', 'shop', 'usual', '{"reason": "safe change"}' from generate_series(1, 1001);
select gateledger.rebuild_search();
select matches(said('{"query": "change safe"}'), '"change" over 1000, "safe" over 1000\. The filter words="change safe" takes',
  'common words are not counted');
select matches(said('{"query": "safe slack"}'), '"safe" over 1000, "slack" 1\.$', 'and are not suggested with one that they never meet');

select * from finish();
