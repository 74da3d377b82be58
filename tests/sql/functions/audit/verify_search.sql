\ir ../../begin.psql
select plan(31);

select receipt(jsonb_build_object('title', 'n' || n, 'decision', 'hold', 'r', 'word' || n || ' here')) from generate_series(1, 130) n;
select gateledger.record_decision('pr', 'shop', '{"title": "again"}', corrects_id => id_of('n1'));
insert into gateledger_private.gate_decision_feedbacks (gate_decision_id, verdict, channel) values (id_of('n2'), 'wrong', 'imported');
select gateledger_private.index_batch();
select receipt('{"title": "queued"}');
select is(found_after('select'), 'nothing', 'what the triggers wrote agrees with the record');

select is(found_after(edit || mend), found, edit || mend)
from unnest(array[
  $$update gateledger_private.decision_tallies set decision = 'merge'$$,
  $$delete from gateledger_private.decision_marks where kind = 'note'$$,
  $$update gateledger_private.decision_marks set decision_id = decision_id + 1 where kind = 'correction'$$,
  $$delete from gateledger_private.vocabulary where word = 'word7'$$,
  $$update gateledger_private.vocabulary set postings[1] = postings[1] + 1024 where word = 'word7'$$,
  $$update gateledger_private.vocabulary set entries = 1 where word = 'here'$$,
  $$update gateledger_private.older_postings set offsets = offsets[2:]$$,
  $$update gateledger_private.indexed_totals set entries = 1$$,
  $$update gateledger_private.index_queue set gate = 'tool_call'$$,
  $$update gateledger_private.text_packs set texts[1] = ''$$,
  $$update gateledger_private.text_packs set pack = pack + 100$$,
  $$update gateledger_private.text_packs set ids = ids || 0::bigint$$,
  $$delete from gateledger_private.text_packs$$
]) edit, (values ('', 'search_differs'), ('; select gateledger.rebuild_search()', 'nothing')) steps (mend, found);

create temporary table before as select gateledger.get_gate_calibration('pr', 'shop') as calibration;
truncate gateledger_private.decision_tallies, gateledger_private.decision_marks, gateledger_private.vocabulary,
  gateledger_private.text_packs, gateledger_private.index_queue, gateledger_private.older_postings,
  gateledger_private.indexed_totals;
select gateledger.rebuild_search();
select is(gateledger.get_gate_calibration('pr', 'shop'), calibration, 'a rebuild from nothing gives the same calibration') from before;
select is(titles('{"query": "ord77"}'), 'n77', 'and finds words');
select is(titles('{"query": "word40 here"}'), 'n40', 'and phrases');
select receipt(jsonb_build_object('title', 'later' || n)) from generate_series(1, 20) n;
select is(found_after('select'), 'nothing', 'and writing goes on from it');

select * from finish();
