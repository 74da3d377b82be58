\ir ../../begin.psql
select plan(3);

select gateledger.create_key('asker', '{request}') as asker, gateledger.create_key('other', '{request}') as other \gset
select gateledger.set_webhook(name, 'https://a.example.com') is null from unnest('{asker,other,NULL}'::text[]) name;

set local role gateledger_requester;
set local gateledger.credential = :'asker';
select gateledger.request_decision('t', 'deploy', 's', '{"secret": "in the payload"}') ->> 'thread_id' as thread \gset
select sign_in('reviewer') is null;
set local role gateledger_human;
select gateledger.review_thread(:'thread', 'original', 'approve');

set local role gateledger_admin;
select bag_eq($$select coalesce(key_name, 'reviewers') || ' ' || (body ->> 'type') from gateledger.webhook_deliveries$$,
  array['reviewers thread.opened', 'asker thread.approved'], 'only the key that asked hears the answer');
select is_empty($$select from gateledger.webhook_deliveries where body::text like '%gla\_%'$$, 'none holds a token');
select is_empty($$select from gateledger.webhook_deliveries where body::text like '%in the payload%'$$, 'or a payload');

select * from finish();
