\ir ../../begin.psql
select plan(15);

select is(gateledger_private.seal_pending(), 0, 'nothing is queued at first');
select is(gateledger_app.sealing_backlog(), '{"waiting": 0, "oldest_seconds": 0}', 'so nothing waits');
select is(gateledger.checkpoint(),
  '{"size": 0, "root": "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"}',
  'the empty tree has the hash of no bytes');
set local synchronous_commit = off;
select gateledger.checkpoint() is null;
select is(current_setting('synchronous_commit'), 'on', 'a checkpoint''s seals will be durable');

set local role gateledger_recorder;
select receipt('{"title": "a"}'), receipt('{"title": "b"}');
select throws_ok('select gateledger.checkpoint()', '42501', null, 'an agent takes no checkpoint');
select throws_ok('select * from gateledger.sealed_log', '42501', null, 'and cannot read the log');
reset role;

update gateledger_private.seal_queue set queued_at = queued_at - interval '1 hour' where row_id = id_of('a');
select is(gateledger_app.sealing_backlog() -> 'waiting', '2', 'each write is queued');
select cmp_ok((gateledger_app.sealing_backlog() ->> 'oldest_seconds')::numeric, '>=', 3600::numeric, 'the age is the oldest''s');
select is(gateledger_private.seal_pending(), 2, 'sealing takes them');
select results_eq('select leaf_index, id from gateledger.sealed_log order by 1',
  $$values (0::bigint, id_of('a')), (1, id_of('b'))$$, 'in the order of the queue');

insert into gateledger_private.seal_queue (kind, row_id) values ('decision', id_of('a'));
select is(gateledger_private.seal_pending(), 0, 'a row that is queued again keeps its first seal');
select is(gateledger_app.sealing_backlog() -> 'waiting', '0', 'and leaves the queue');

insert into gateledger_private.gate_decision_feedbacks (gate_decision_id, verdict, channel)
select id_of('a'), 'right', 'imported' from generate_series(1, 20001);
select ok(gateledger_private.seal_pending() between 1 and 10000, 'a batch is bounded');
set local role gateledger_admin;
select is(gateledger.checkpoint() -> 'size', '20003', 'a checkpoint goes on to the end');

set local transaction_read_only = on;
select refuses('select gateledger.checkpoint()', 'read_only', 'a read-only database takes none');

select * from finish();
