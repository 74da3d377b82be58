\ir ../../begin.psql
select plan(11);

create function pg_temp.write(principal text, entries integer, words integer) returns void language sql as $$
  insert into gateledger_private.gate_decisions (gate, surface, principal, payload)
  select 'pr_merge', 'shop', principal, jsonb_build_object('reason', (
    select string_agg(left(md5(principal || n || '.' || m), 6), ' ') from generate_series(1, words) m))
  from generate_series(1, entries) n
$$;
create function pg_temp.waiting(principal text) returns integer
language sql return (select count(*) from gateledger_private.index_queue q where q.principal = waiting.principal);

select is(gateledger_private.index_batch(), 0, 'with nothing queued, a batch does nothing');
select is(gateledger_private.index_backlog(), '{"waiting": 0, "oldest_seconds": 0}', 'and there is no backlog');

select pg_temp.write('wordy', 4, 20000);
select pg_temp.write('modest', 255, 1);
select is_empty('table gateledger_private.vocabulary', 'writing indexes nothing');
select is(gateledger_private.index_backlog() -> 'waiting', '259', 'the backlog shows');

select pg_temp.write('modest', 1, 1);
select is(pg_temp.waiting('modest'), 0, 'without maintenance, a caller indexes a full batch of its own');
select is(pg_temp.waiting('wordy'), 4, 'and none of another''s');

select is(gateledger_private.index_batch(), 2, 'a batch is bounded by its distinct words');
select cmp_ok((select count(*) from gateledger_private.vocabulary), '<', 20000::bigint, 'and so is what one entry adds');
select is(gateledger_private.index_batch(), 2, 'the next goes on');

insert into gateledger_private.gate_decisions (gate, surface, principal, payload)
select 'pr_merge', 'shop', 'bulky' || n, jsonb_build_object('reason', repeat('a', 500000)) from generate_series(1, 6) n;
select is(gateledger_private.index_batch(), 3, 'a batch is bounded by its bytes');
select gateledger_private.index_batch();

-- A retry takes an id and stores nothing.
select gateledger.record_decision('pr', 'shop', '{}', idempotency_key => (n / 2)::text) is null as lost
from generate_series(0, 511) n order by 1 desc limit 1;
select is(gateledger_private.index_backlog() -> 'waiting', '0', 'writes that are each retried are indexed all the same');

select * from finish();
