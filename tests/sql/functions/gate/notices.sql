\ir ../../begin.psql
select plan(26);

select gateledger.apply_policy('{"tools": {"pay": {"reviewers": "finance"}}}');
set local role gateledger_admin;
select gateledger.add_notice_target('slack://all-secret') as everything,
  gateledger.add_notice_target('mailto://money-secret', 'finance') as finance \gset
select is(gateledger.add_notice_target(' slack://all-secret'), :everything::bigint, 'adding it again adds nothing');
select throws_like($$select gateledger.add_notice_target('a-secret')$$, 'The URL does not start%', 'a refusal does not repeat it');
select is_empty($$select from gateledger.notice_targets t where t::text like '%secret%'$$, 'nor does the list');
reset role;

-- The messages that are due a minute from now, by service.
create function tap.messages() returns jsonb
language sql begin atomic
  update gateledger_private.notice_targets set quiet_until = now();
  update gateledger_private.webhook_outbox set next_attempt_at = now() where next_attempt_at is not null;
  select coalesce(jsonb_object_agg(left(m ->> 'url', 5), m), '{}')
  from jsonb_array_elements(gateledger_app.claim_notices('https://gate.example.com')) m;
end;
create function tap.finish(messages jsonb, result text) returns void
language sql begin atomic
  select gateledger_app.finish_notice(target, ids, result)
  from jsonb_each(messages), jsonb_to_record(value) m (target bigint, ids uuid[]);
end;

select gateledger.request_decision('t', 'pay', 'Pay 9.50 to a supplier', '{"iban": "in the payload"}',
  summary => 'It is overdue', risk_level => 'high') ->> 'thread_id' as thread \gset
select is(gateledger_app.claim_notices(''), '[]', 'a notice waits a moment for others');
select messages() as sent \gset
select matches(:'sent'::jsonb #>> '{slack,bodies,0}',
  '^\w+ asks to run pay: "Pay 9.50 to a supplier"\nIt says: "It is overdue"\nPolicy: .* Risk: high.\n'
  || 'https://gate.example.com/reviews/' || :'thread' || '$', 'it says who asks for what and why, and links to the page');
select is(:'sent'::jsonb #>> '{slack,bodies,-1}', 'https://gate.example.com/reviews/' || :'thread', 'at its briefest it is that link');
select is(:'sent'::jsonb #> '{mailt,bodies}', :'sent'::jsonb #> '{slack,bodies}', 'a group hears of what needs it');
select is(gateledger_app.claim_notices(''), '[]', 'a lease keeps other servers off');
select finish(:'sent', 'failed');
select messages() as sent \gset
select ok(:'sent'::jsonb ? 'slack', 'one that failed is tried again');
select finish(:'sent', 'sent');
select is(messages(), '{}', 'and one that was sent is not');

select finish(:'sent', 'sent');
select count(ask('burst ' || n, '{}', 'other')) from generate_series(1, 200) n;
update gateledger_private.webhook_outbox set next_attempt_at = now();
select is(gateledger_app.claim_notices(''), '[]', 'a target rests after a message');
select review('burst 1', 'reject');
select messages() as sent \gset
select is(:'sent'::jsonb #>> '{slack,title}', '199 requests are waiting for review', 'a burst is one message, less the answered');
select matches(:'sent'::jsonb #>> '{slack,bodies,0}', 'And 194 more: https://gate.example.com/reviews$', 'which lists five');
select matches(:'sent'::jsonb #>> '{slack,bodies,4}', 'And 198 more: https://gate.example.com/reviews$', 'or fewer, and counts the rest');
select ok(not :'sent'::jsonb ? 'mailt', 'a group does not hear of what does not need it');
select finish(:'sent', 'sent');

select revise('burst 2', 'r', 1);
select matches(messages() #>> '{slack,bodies,0}', 'asks to run issue_refund', 'a revision is announced');

select finish(messages(), 'partial');
select is(messages(), '{}', 'a message that some of its recipients took is not repeated');
select count(ask('flood ' || n, '{}', 'other')) from generate_series(1, 6) n;
select ask('quiet', '{}', 'lonely') is null;
update gateledger_private.review_threads set principal = 'key:another' where task_id = 'quiet';
select messages() as sent \gset
select matches(:'sent'::jsonb #>> '{slack,bodies,0}', 'asks to run lonely', 'one caller''s burst does not push out another''s request');
select finish(:'sent', 'unconfirmed');
select is(messages(), '{}', 'a message that may have arrived is not repeated');
select ask('unsent', '{}', 'other') is null;

select doesnt_match(gateledger_private.inert(text, 200), '[@#<>&\[\]\n\u202e\u3002]|//|\.[a-z]|[0-9]\.[0-9]+\.', text)
from unnest(array[
  '<!channel> <@U1> @everyone #general &lt;at&gt;', '[page](https://other.test) <https://other.test|page>',
  U&'www.other.test other\3002test 192.0.2.7/a a.1b.test', e'x\nhttps://gate.example.com/reviews/1\u202e'
]) text;

select gateledger.remove_notice_target(:everything);
select is_empty('select from gateledger_private.webhook_outbox', 'removing a target drops its notices');
select refuses(format('select gateledger.remove_notice_target(%s)', :everything), 'not_found', 'once');

select gateledger.add_notice_target('json://security', 'security'), gateledger.add_notice_target('slack://all');
select gateledger.apply_policy('{"tools": {"pay": {"reviewers": "security"}}}'), gateledger.run_maintenance(), gateledger.run_maintenance();
select results_eq('select jsonb_object_keys(messages())', $$values ('json:')$$,
  'a group that a new policy wants for an open thread hears of it, and nobody else again');

select * from finish();
