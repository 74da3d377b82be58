\ir ../../begin.psql
select plan(3);

select is(gateledger_app.sealing_backlog(), '{"waiting": 0, "oldest_seconds": 0}', 'an empty queue');

analyze gateledger_private.seal_queue;
insert into gateledger_private.seal_queue (kind, row_id) select 'request', generate_series(1, 20000);

create function tap.rows_read() returns bigint
language sql return pg_stat_get_xact_tuples_returned('gateledger_private.seal_queue'::regclass)
  + pg_stat_get_xact_tuples_returned('gateledger_private.seal_queue_pkey'::regclass);
select rows_read() as before \gset
select is(gateledger_app.sealing_backlog() -> 'waiting', '20000', 'a long queue has its length');
select ok(rows_read() - :before between 1000 and 1100, 'from its first thousand rows and its last');

select * from finish();
