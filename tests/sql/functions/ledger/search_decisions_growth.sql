-- What one caller records costs another's search or write nothing. Rows read are counted, since time is noisy.
\ir ../../begin.psql
select plan(15);

create function tap.decisions_read(statement text) returns bigint
language sql return rows_read(statement, 'gate_decisions');

insert into gateledger_private.gate_decisions (gate, surface, decided_at, decision, payload)
select 'pr_merge', 'shop', '2026-01-01', 'hold', jsonb_build_object('why', 'refund ' || n) from generate_series(1, 30) n;
insert into gateledger_private.gate_decisions (gate, surface, decided_at, decision, payload)
select 'tool_call', 'shop', '2026-02-01', 'hold', jsonb_build_object('why', 'refund ' || n) from generate_series(1, 4000) n;
select gateledger.rebuild_search();
analyze gateledger_private.gate_decisions;

select cmp_ok(decisions_read(format('select gateledger.search_decisions(%L)', filters)), '<', 500::bigint,
  filters || ' reads no reviews')
from unnest(array[
  '{}', '{"gate": "pr"}', '{"surface": "shop"}', '{"decision": "hold"}', '{"from": "2026-01-01"}', '{"current": true}',
  '{"query": "refund"}', '{"words": "refund why"}', '{"entry": {"why": "refund 7"}}', '{"artifact_query": "p"}',
  '{"artifact_query": "pull"}', '{"query": "#7"}'
]) filters;
select cmp_ok(decisions_read($$select gateledger.search_decisions('{"gate": "tool_call", "current": true}')$$), '>', 3000::bigint,
  'and the count sees reviews that are read');

-- Someone founds thousands of surfaces and verdicts, all by correcting one decision.
select receipt('{"title": "cited", "pr": "https://a.example.com/1"}') is null;
insert into gateledger_private.gate_decisions (gate, surface, decided_at, decision, artifact_url, corrects_id, payload)
select 'pr_merge', md5(n::text), '2026-03-01', md5(n::text), 'https://a.example.com/1', cited, '{}'
from generate_series(1, 4000) n, id_of('cited') cited;
select id_of('cited') as cited \gset

select cmp_ok(decisions_read(format($$
  select gateledger.record_decision('pr', 'billing', '{"pr": "https://a.example.com/1", "decision": "new"}', corrects_id => %s)
$$, :cited)), '<', 1500::bigint, 'a write with a new surface and verdict reads a bounded few');
select is(jsonb_array_length(gateledger.get_gate_decision(:cited) #> '{gate_decision,corrected_by}'), 100,
  'and a decision names its first 100 corrections');

select * from finish();
