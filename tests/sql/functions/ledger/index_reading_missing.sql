\ir ../../begin.psql
select plan(4);

-- As on a logical subscriber, where the triggers do not fire.
alter table gateledger_private.gate_decisions disable trigger gate_decisions_index;
select receipt('{"title": "copied"}');

select refuses('select ' || call, 'unavailable', call || ' does not answer from an index that lacks rows')
from unnest(array[
  'gateledger.search_decisions()', 'gateledger.list_gate_surfaces()', $$gateledger.get_gate_calibration('pr', 'shop')$$
]) call;

select gateledger.rebuild_search();
select is(titles('{"query": "copied"}'), 'copied', 'the remedy that it names works');

select * from finish();
