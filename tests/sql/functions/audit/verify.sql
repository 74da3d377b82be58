\ir ../../begin.psql
select plan(26);

select receipt('{"title": "a", "n": 1.0}'), receipt('{"title": "b"}');
insert into gateledger_private.gate_decision_feedbacks (gate_decision_id, verdict, channel) values (id_of('a'), 'wrong', 'imported');
create temporary table saved as select gateledger.checkpoint() as early;
select receipt('{"title": "c"}');
alter table saved add late jsonb;
update saved set late = gateledger.checkpoint();

select refuses('delete from gateledger_private.seals', 'append_only', 'seals cannot be deleted');
select refuses('truncate gateledger_private.seal_head', 'append_only', 'nor can the head');

select is(found_after('select', jsonb_build_array(late, early, early)), 'nothing', 'an untouched log matches old and new checkpoints') from saved;
select is(found_after('select', jsonb_build_object('size', 0, 'root', upper(encode(sha256(''), 'hex')))), 'nothing', 'and that of the empty log');
select is(found_after($$select receipt('{"title": "d"}')$$), 'nothing', 'a queued row is no difference');

-- The owner at work, with the guards off.
alter table gateledger_private.gate_decisions disable trigger gate_decisions_append_only;
alter table gateledger_private.gate_decision_feedbacks disable trigger gate_decision_feedbacks_append_only;
alter table gateledger_private.seals disable trigger seals_append_only;
alter table gateledger_private.seal_head disable trigger seal_head_kept;

select is(found_after(format('update gateledger_private.gate_decisions set %s where title = ''a''', change)), 'changed a', change)
from unnest(array[
  $$decision = 'merge'$$,
  $$payload = '{"title": "a", "n": 1.00}'$$,
  $$recorded_at = recorded_at + interval '1 microsecond'$$,
  $$recorded_at = (to_char(recorded_at at time zone 'UTC', 'YYYY-MM-DD HH24:MI:SS.US') || 'Z BC')::timestamptz$$
]) change;
select is(found_after($$update gateledger_private.gate_decision_feedbacks set verdict = 'right'$$, early),
  'changed note, checkpoint_differs', 'an edited note is named') from saved;
select is(found_after($$delete from gateledger_private.gate_decisions where title = 'b'$$), 'removed b', 'a removed row is named');
select is(found_after($$
  select receipt('{"title": "d"}'); delete from gateledger_private.gate_decisions where title = 'd'
$$), 'removed decision', 'so is one removed from under the queue');
select is(found_after($$
  select receipt('{"title": "d"}'); delete from gateledger_private.gate_decisions where title = 'd'; select gateledger.checkpoint()
$$), 'removed decision', 'and sealing keeps the evidence');
select is(found_after($$
  alter table gateledger_private.gate_decisions disable trigger gate_decisions_seal; select receipt('{"title": "d"}')
$$), 'unsealed decision', 'a row slipped in around the trigger is named');
select is(found_after('delete from gateledger_private.seals where leaf_index = 1'),
  'seals_removed, head_differs, unsealed b', 'a removed seal leaves a gap');
select is(found_after('delete from gateledger_private.seal_head'), 'head_differs', 'a removed head is noticed');
select is(found_after($$
  update gateledger_private.gate_decisions set decision = 'merge' where title = 'a';
  update gateledger_private.seals s set leaf_hash = gateledger_private.leaf_hash(l.leaf) from gateledger.sealed_log l where l.leaf_index = s.leaf_index
$$), 'head_differs', 'rewritten seals do not match the head');

create temporary view cover_up as select $$
  delete from gateledger_private.seals;
  update gateledger_private.seal_head set size = 0, peaks = '{}';
  insert into gateledger_private.seal_queue (kind, row_id)
  select kind, row_id from gateledger_private.sealable_rows order by fields_1 ->> 'title' is not distinct from 'c', kind, row_id;
  select gateledger.checkpoint(), gateledger.rebuild_search()
$$ as reseal,
  $$update gateledger_private.gate_decisions set decision = 'merge' where title = 'a';$$ as edit,
  $$delete from gateledger_private.gate_decisions where title = 'c';$$ as cut;

select is(found_after(edit || reseal), 'nothing', 'a whole rewrite goes unseen without a checkpoint') from cover_up;
select is(found_after(edit || reseal, early), 'checkpoint_differs', 'and is seen with one') from cover_up, saved;
select is(found_after(cut || reseal, early), 'nothing', 'a checkpoint says nothing of later rows') from cover_up, saved;
select is(found_after(cut || reseal, late), 'checkpoint_differs', 'and notices the removal of its last') from cover_up, saved;

select refuses(format('select * from gateledger.verify(%L)', given), 'invalid_argument', given || ' is no checkpoint')
from unnest(array['[]', '{"size": 1}', '[{"size": -1, "root": "00"}]', 'null']) given;

delete from gateledger_private.seal_head;
select refuses('select gateledger.checkpoint()', 'not_found', 'without a head there is no checkpoint');

select * from finish();
