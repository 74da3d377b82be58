\ir ../../begin.psql
select plan(3);

select is(gateledger_app.sealing_backlog(), '{"waiting": 0, "oldest_seconds": 0}', 'an empty queue');

analyze gateledger_private.seal_queue;
insert into gateledger_private.seal_queue (kind, row_id) select 'request', generate_series(1, 20000);

select is(gateledger_app.sealing_backlog() -> 'waiting', '20000', 'a long queue has its length');
select ok(rows_read('select gateledger_app.sealing_backlog()', 'seal_queue') between 1000 and 1100, 'from its first thousand rows and its last');

select * from finish();
