\ir ../../begin.psql
select plan(57);

select receipt('{"title": "a", "decided_at": "2026-03-01", "decision": "Hold", "pr": "https://a.example.com/Shop/pull/1", "r": "80% of cart_total"}');
select receipt('{"title": "undated", "decision": "hold", "r": "800 of cartXtotal"}');
select receipt('{"title": "b", "decided_at": "2026-03-03", "decision": "auto-merge", "r": "said \"hold\" in C:\\tmp\nnext"}');
select receipt('{"title": "c", "decided_at": "2026-03-03", "r": "un été à İstanbul, ΟΔΟΣ"}', 'web', 'issue');
insert into gateledger_private.gate_decisions (gate, surface, title, payload) values ('tool_call', 'refund', 'review', '{}');
insert into gateledger_private.gate_decision_feedbacks (gate_decision_id, verdict, channel) values (id_of('a'), 'wrong', 'imported');
set local role gateledger_auditor;

select is(titles(filters::jsonb), found, filters)
from (values
  ('{}', 'c b a undated'),
  ('{"gate": " ", "query": "", "from": null, "with_human_feedback": false}', 'c b a undated'),
  ('{"gate": "PR"}', 'b a undated'),
  ('{"gate": "tool_call"}', 'review'),
  ('{"surface": "refund"}', ''),
  ('{"surface": " WEB "}', 'c'),
  ('{"decision": "HOLD"}', 'a undated'),
  ('{"artifact_url": "https://a.example.com/Shop/pull/1"}', 'a'),
  ('{"artifact_url": "https://a.example.com/Shop/pull"}', ''),
  ('{"artifact_query": "shop/PULL"}', 'a'),
  ('{"from": "2026-03-01", "to": "1 Mar 2026"}', 'a'),
  ('{"from": "2026-03-02", "gate": "pr"}', 'b'),
  ('{"with_human_feedback": "1"}', 'a'),
  ('{"query": "80%"}', 'a'),
  ('{"query": "cart_total"}', 'a'),
  ('{"query": "said \"hold\""}', 'b'),
  ('{"query": "C:\\tmp"}', 'b'),
  ('{"query": "tmp\nnext"}', 'b'),
  ('{"query": "ÉTÉ"}', 'c'),
  ('{"query": "istanbul, οδοσ"}', 'c'),
  ('{"query": 800}', 'undated'),
  ('{"words": " TOTAL\tof 80 "}', 'a undated'),
  ('{"words": "total été"}', ''),
  ('{"words": "hold", "query": "80%"}', 'a'),
  ('{"entry": {"decision": "hold"}}', 'undated'),
  ('{"entry": "{\"title\": \"b\"}", "words": "next"}', 'b'),
  ('{"entry": {"r": "said \"hold\" in C:\\tmp\nnext"}}', 'b'),
  ('{"entry": {}}', 'c b a undated'),
  ('{"decision_not": "HOLD"}', 'c b'),
  ('{"decision_not": ["hold", "auto-merge"]}', 'c')
) cases (filters, found);

select refuses(format('select gateledger.search_decisions(%L)', filters), code, filters)
from (values
  ('{"gate": "pr_marge"}', 'unknown_gate'),
  ('{"from": "yesterday"}', 'invalid_filter'),
  ('{"to": "03/04/2026"}', 'invalid_filter'),
  ('{"from": "2026-03-02", "to": "2026-03-01"}', 'invalid_filter'),
  ('{"current": "maybe"}', 'invalid_filter'),
  ('{"surface": ["shop"]}', 'invalid_filter'),
  ('{"entry": "[1]"}', 'invalid_filter'),
  ('{"entry": "{risk: 1}"}', 'invalid_json'),
  ('{"words": "a b c d e f g h i j k l m"}', 'invalid_filter'),
  (jsonb_build_object('query', repeat('a', 501))::text, 'invalid_filter'),
  (jsonb_build_object('artifact_query', repeat('a', 501))::text, 'invalid_filter'),
  (jsonb_build_object('entry', jsonb_build_object('a', array_fill(1, '{32}')))::text, 'invalid_filter'),
  ('[]', 'invalid_filter')
) cases (filters, code);
select refuses('select gateledger.search_decisions(page => 0)', 'invalid_argument', 'page 0');

select matches(gateledger.search_decisions('{"surface": "shpo"}') #>> '{warnings,0}', 'Did you mean "shop"', 'a misspelt surface');
select matches(gateledger.search_decisions('{"decision": "automerge"}') #>> '{warnings,0}', 'Did you mean "auto-merge"', 'a misspelt verdict');
select matches(gateledger.search_decisions('{"surfce": "shop"}') #>> '{warnings,0}', 'Did you mean "surface"', 'a misspelt filter');
select matches(gateledger.search_decisions('{"q": "shop"}') #>> '{warnings,0}', 'Did you mean "query"', 'the start of a name');
select matches(gateledger.search_decisions('{"surface": "billing"}') #>> '{warnings,0}', 'None is close', 'a far guess is not put forward');
select is(gateledger.search_decisions(jsonb_build_object('artifact_url', url)) #>> '{warnings,0}',
  'artifact_url must match exactly. Did you mean "https://a.example.com/Shop/pull/1"?', url)
from unnest(array[
  'https://a.example.com/Shop/pull/1/', 'http://a.example.com/Shop/pull/1/files#diff', 'a.example.com/Shop/pull/1', '<https://a.example.com/Shop/pull/1>.'
]) url;
select matches(gateledger.search_decisions('{"query": "cart_total "}') #>> '{warnings,0}', 'ends with white space', 'a pasted space');
select matches(gateledger.search_decisions(page => 3, per_page => 3) #>> '{warnings,0}', 'last page is 2', 'a page past the end');
select is(gateledger.search_decisions(page => 2, per_page => 3) -> 'pagination',
  '{"page": 2, "per_page": 3, "total_count": 4, "total_pages": 2}', 'pagination');
select is(gateledger.search_decisions(per_page => 500) #> '{pagination,per_page}', '100', 'a page holds at most 100');

select * from finish();
