\ir ../../begin.psql
select plan(12);
set local role gateledger_admin;

select gateledger.create_key('bot', '{request}') is null;
select refuses($$select gateledger.set_webhook('bot', 'file:///etc/passwd')$$, 'invalid_argument', 'only web addresses');
select refuses($$select gateledger.set_webhook('nobody', 'https://a.example.com')$$, 'not_found', 'only known keys');
select is(gateledger.set_webhook(null, 'https://a.example.com'), gateledger.set_webhook(null, 'https://b.example.com'), 'a new URL keeps the secret');

set local role gateledger_requester;
select ask('t', '{}');
set local role gateledger_human;
select set_config('tap.claim', gateledger_app.claim_webhooks(10, 'https://gate.example.com') ->> 0, true) is null;
select matches(current_setting('tap.claim')::jsonb ->> 'body', 'https://gate.example.com/reviews/THR-', 'reviewers get a link');
select is(gateledger_app.claim_webhooks(10, ''), '[]', 'a lease keeps other servers off');

create function pg_temp.finish(attempt integer, status integer) returns text language sql as $$
  select gateledger_app.finish_webhook((current_setting('tap.claim')::jsonb ->> 'id')::uuid, attempt, status, 'TimeoutError');
  select concat_ws(' ', d.status, last_result, next_attempt_at - now()) from gateledger.webhook_deliveries d
$$;
reset role;
select is(pg_temp.finish(1, 302), 'pending HTTP 302 00:00:02', 'a redirect is a failure, and is retried');
select is(pg_temp.finish(7, null), 'pending HTTP 302 00:00:02', 'a late report of another attempt changes nothing');
update gateledger_private.webhook_outbox set attempts = 34, leased_until = now();
select is(pg_temp.finish(34, null), 'pending TimeoutError 01:00:00', 'the backoff stops at an hour');
update gateledger_private.webhook_outbox set attempts = 35, leased_until = now();
select is(pg_temp.finish(35, 500), 'failed HTTP 500', 'and in the end it gives up');
select is(pg_temp.finish(1, 204), 'delivered HTTP 204', 'any success counts');

set local role gateledger_admin;
select refuses($$select gateledger.remove_webhook('bot')$$, 'not_found', 'removing one that is not there');
select gateledger.remove_webhook(null);
select is_empty('select from gateledger.webhooks', 'removing the reviewers''');

select * from finish();
