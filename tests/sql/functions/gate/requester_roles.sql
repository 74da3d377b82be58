-- One login's roles are different callers. Any two roles will do, and these exist in every cluster.
\ir ../../begin.psql
select plan(17);

grant usage on schema gateledger, gateledger_app to pg_monitor, pg_signal_backend;
grant execute on all functions in schema gateledger to pg_monitor, pg_signal_backend;
grant select on gateledger.error_codes to pg_monitor, pg_signal_backend;
create function tap.again(task text, key text default null) returns jsonb
language sql return gateledger.request_decision(task, 'issue_refund', 's', '{"amount": 500}', idempotency_key => key, rejoin => key is null);

select again('old', 'old') ->> 'thread_id' as old, again('older') ->> 'thread_id' as older \gset
update gateledger_private.schema_versions set installed_at = clock_timestamp();
select again('new', 'new') ->> 'thread_id' as new \gset

set local role pg_monitor;
select again('t', 'k') ->> 'thread_id' as thread, again('u') ->> 'thread_id' as open \gset
select review('t', 'approve');
select poll('t') ->> 'approval_token' as token \gset

set local role pg_signal_backend;
select refuses(format('select gateledger.get_decision(%L)', :'thread'), 'not_found', 'another role cannot poll a thread');
select refuses($$select poll('t')$$, 'not_found', 'or a task');
select refuses(format('select gateledger.cancel_thread(%L)', :'open'), 'not_found', 'or cancel');
select is(gateledger.validate_approval('t', :'token') ->> 'reason', 'invalid_token', 'or spend');
select is(again('t', 'k') -> 'replayed', 'false', 'or replay');
select is(again('u') -> 'rejoined', 'false', 'or rejoin');
select refuses(format('select gateledger.get_decision(%L)', :'new'), 'not_found', 'nor see its login''s thread');
select refuses($$select poll('new')$$, 'not_found', 'or task');
select is(again('new', 'new') -> 'replayed', 'false', 'or request');

select is(again('old', 'old') ->> 'thread_id', :'old', 'what the login asked before the upgrade can be repeated');
select is(again('older') ->> 'thread_id', :'older', 'rejoined');
select is(gateledger.cancel_thread(:'older') ->> 'next_action', 'stop', 'cancelled');
select revise('old', 'r1', 400), review('old', 'approve');
select is(spend_token('old') -> 'valid', 'true', 'revised and spent');

reset role;
select refuses($$select poll('t')$$, 'not_found', 'the login is not its role');
select is((select requested_by from gateledger.requests where thread_id = :'thread'), 'pg_monitor', 'the record names the role');
set local role gateledger_requester;
select is(poll('new') ->> 'thread_id', :'new', 'one of our own roles names nobody');
set local role pg_monitor;
select is(spend_token('t') -> 'valid', 'true', 'the role that asked can spend');

select * from finish();
