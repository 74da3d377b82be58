\ir ../../begin.psql
select plan(11);
select gateledger.apply_policy('{"tools": {"look": {"default": "allow"}, "deploy": {"default": "review", "reviewers": "release"}}}');
select sign_in('olive'), enrol('release', 'rhea');

create function tap.story(person text, tool text) returns jsonb
language sql return gateledger_app.task_page(tap.sign_in(person),
  (select min(id)::text from gateledger_private.approval_requests where tool_name = tool), '{}');
create function tap.told(person text, tool text) returns text[]
language sql return array(
  select coalesce(e ->> 'tool_name', e ->> 'event_type') from jsonb_array_elements(tap.story(person, tool) -> 'entries') e);

select gateledger.request_decision('fix', 'other', 'Another caller''s task of the same name', '{}');
select set_config('gateledger.credential', gateledger.create_key('bot', '{request}', 'olive'), true) as key \gset
select gateledger.request_decision('fix', 'look', 'Look', '{}', idempotency_key => 'first');
select gateledger.report_outcome('fix', 'failed', '{first}');
select gateledger.log_event('fix', 'tool.succeeded', 'Said again', jsonb_build_object('gate_request_id', max(id)))
from gateledger_private.approval_requests;
select gateledger.request_decision('fix', 'deploy', 'Deploy', '{}');

select is(told('olive', 'deploy'), '{look,tool.succeeded,deploy}',
  'a story is one caller''s, oldest first, and leaves out only the report that a call shows');
select is(story('olive', 'look') #>> '{entries,0,outcome}', 'failed', 'which is the first');
select is(told('rhea', 'deploy'), '{deploy}', 'a group''s member sees the thread, and not the rest of its task');
select is(story('rhea', 'deploy') -> 'calls', '1', 'nor how long that is');
select is(story('rhea', 'deploy') -> 'may_stop', 'false', 'and cannot stop it');
select throws_like($$select story('rhea', 'look')$$, 'There is no call%', 'a call out of sight leads to no story');
select sign_in('rhea');
select throws_like($$select gateledger_app.event_download(max(id)::text) from gateledger_private.task_events$$,
  'There is no event%', 'and an event does not open');

create function tap.mark(person text) returns text
language sql return gateledger_app.pulse(tap.sign_in(person), null,
  (select thread_id from gateledger_private.approval_requests where tool_name = 'deploy'), false) ->> 'mark';
create temp table marks as select mark('olive') as owners, mark('rhea') as members;
select set_config('gateledger.credential', :'key', true);
select gateledger.request_decision('fix', 'look', 'Look again', '{}');
select isnt(mark('olive'), owners, 'a new call changes the mark of its task') from marks;
select is(mark('rhea'), members, 'but not for someone who does not see it') from marks;

create function tap.inbox_mark(person text) returns text
language sql return gateledger_app.pulse(tap.sign_in(person), null, null, false) ->> 'mark';
select sign_in('colleague'), set_config('gateledger.credential', :'key', true);
select gateledger.request_decision('hidden', 'unlisted', 'Hidden') ->> 'thread_id' as hidden \gset
select inbox_mark('colleague') as colleagues, inbox_mark('olive') as owners \gset
select gateledger.review_thread(:'hidden', 'original', 'comment', 'Hm');
select isnt(inbox_mark('olive'), :'owners', 'a comment changes the mark of whoever sees it');
select gateledger.review_thread(:'hidden', 'original', 'reject');
select is(inbox_mark('colleague'), :'colleagues', 'and no answer to a hidden call changes a colleague''s');

select * from finish();
