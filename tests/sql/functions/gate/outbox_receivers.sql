-- How deliveries are shared among receivers, and what a receiver's answers do.
\ir ../../begin.psql
select plan(15);

select gateledger.create_key(name, '{request}') is null, gateledger.set_webhook(name, 'https://' || name || '.example.com') is null
from unnest('{busy,quiet}'::text[]) name;

create function tap.enqueue(host text, count integer) returns void
language sql begin atomic
  insert into gateledger_private.webhook_outbox (webhook_id, body)
  select w.id, '{}' from gateledger_private.webhooks w, generate_series(1, count) where w.url like '%' || host || '%';
end;
create function tap.claim(most integer default 50) returns text
language sql return (
  select coalesce(string_agg(substring(d ->> 'url' from '//(.)'), '' order by d ->> 'url'), '')
  from jsonb_array_elements(gateledger_app.claim_webhooks(most, '')) d
);
-- One of the busy receiver's deliveries in flight ends with this answer.
create function tap.answer(status integer, retry_after text default null) returns interval
language sql begin atomic
  select gateledger_app.finish_webhook(o.id, o.attempts, status, null, retry_after) from (
    select o.id, o.attempts from gateledger_private.webhook_outbox o join gateledger_private.webhooks w on w.id = o.webhook_id
    where w.url like '%busy%' and o.leased_until is not null limit 1
  ) o;
  select paused_until - now() from gateledger_private.webhooks where url like '%busy%';
end;

select enqueue('busy', 250), enqueue('quiet', 1);
select is(claim(2), 'bq', 'each receiver gets a first delivery before any gets a second');
select is(claim(), 'bbbb', 'one with a long queue has five in flight');
select enqueue('quiet', 1);
select is(claim(), 'q', 'and while those hang, another receiver is served');
select is(answer(204), null, 'a delivery ends');
select is(claim(), 'b', 'which makes room for the next');

select is(answer(500, 'Mon, 31 Feb 2026 00:00:00 GMT'), null, 'a Retry-After that names no time is passed over');
select is(answer(503, '120'), '2 minutes', 'Retry-After pauses the receiver');
select is(claim(), '', 'so nothing is sent to it');
select is(answer(429, 'Fri, 31 Dec 9999 23:59:59 GMT'), '24 hours', 'a date counts too, up to a day ahead');

select answer(410);
select is((select array_agg(distinct status) from gateledger.webhook_deliveries where key_name = 'busy'),
  '{delivered,failed}', '410 ends what was unsent');
update gateledger_private.webhooks set paused_until = null;
select enqueue('busy', 1);
select is(claim(), '', 'and the webhook');
select gateledger.set_webhook('busy', 'https://busy.example.com/new') as secret \gset
select is(claim(), 'b', 'until it is set again');

select enqueue('busy', 1);
select isnt(gateledger.rotate_webhook('busy'), :'secret', 'a rotation gives a new secret');
select matches(gateledger_app.claim_webhooks(1, '') #>> '{0,headers,webhook-signature}', '^v1,\S+ v1,\S+$',
  'and an unsent delivery goes out, signed with both');

select id as in_flight, attempts from gateledger_private.webhook_outbox where leased_until is not null order by created_at desc limit 1 \gset
select gateledger.set_webhook(name, 'https://moved.example.com') is null from unnest('{busy,quiet}'::text[]) name;
select gateledger_app.finish_webhook(:'in_flight', :attempts, 410, null);
select is_empty('select from gateledger_private.webhooks where gone_at is not null', 'a late 410 from the old URL does not end the new one');

select * from finish();
