-- Who may see, answer, withdraw and pause what. Every person, key and call is made up.
\ir ../begin.psql
select no_plan();

select gateledger.apply_policy('{"tools": {"read": {"default": "allow"}, "*": {"default": "review"},
  "deploy": {"default": "review", "reviewers": "ops"}, "pay": {"default": "review", "approvals": 2}}}');
select gateledger.add_person('admin', admin => true), tap.sign_in('colleague');
select tap.enrol('ops', 'owner', 'member', 'disabled'), tap.enrol('auditors', 'auditor');
create table sessions as
select person, tap.sign_in(person) as token from unnest('{owner,colleague,member,auditor,admin,disabled}'::text[]) person;
select gateledger.disable_person('disabled');
select gateledger.create_key('laptop', '{request}', 'Owner') as laptop, gateledger.create_key('ci', '{request}') as ci \gset

create table asked (name text, thread_id text);
create function ask(key text, name text, tool text) returns void language sql begin atomic
  select set_config('gateledger.credential', key, true);
  insert into asked
  select name, gateledger.request_decision('task', tool, 'Release ' || name, jsonb_build_object('n', name)) ->> 'thread_id';
end;
select ask(:'laptop', name, tool)
from (values ('allowed', 'read'), ('alone', 'edit'), ('group', 'deploy'), ('quorum', 'pay')) calls (name, tool);
select gateledger.log_event('task', 'note', 'A private note');
select ask(:'ci', 'service', 'edit');

-- What a query gives a person in the human role, or else the error's code. Whatever it did is undone.
create function tried(person text, query text, is_kept boolean default false) returns text language plpgsql as $$
declare
  v_result text;
begin
  perform set_config('gateledger.credential', s.token, true) from sessions s where s.person = tried.person;
  set local role gateledger_human;
  execute replace(query, '$token', 'current_setting(''gateledger.credential'')') into v_result;
  reset role;
  if not is_kept then raise raise_exception; end if;
  return v_result;
exception
  when raise_exception then return v_result;
  when sqlstate 'GL000' then
    v_result := sqlstate;
    return (select c.code from gateledger.error_codes c where c.sqlstate = v_result);
end
$$;
create function thread(name text) returns text language sql return (select thread_id from asked a where a.name = thread.name);
-- The calls on which a person can do something. A refusal must be "forbidden" just when they see the call.
create function able(person text, query text) returns text language sql return (
  select coalesce(string_agg(case when outcome in ('forbidden') then '-' else '' end || name, ' ' order by name), '')
  from asked, tried(person, format('select 1 from ' || query, thread_id)) outcome
  where thread_id is not null and outcome not in ('not_found', 'unauthenticated')
);

-- A call that is left out does not exist for them. One with a minus is refused.
select is(array[
  able(person, 'gateledger.get_review(%L)'),
  able(person, $$gateledger.review_thread(%L, 'original', 'approve')$$),
  able(person, $$gateledger.review_thread(%L, 'original', 'reject')$$)
], array[see, approve, reject], person || ' sees, approves and rejects')
from (values
  ('owner',     'alone group quorum service', 'alone -group -quorum service', 'alone group quorum service'),
  ('colleague', 'quorum service',             'quorum service',               'quorum service'),
  ('member',    'group quorum service',       'group quorum service',         'group quorum service'),
  ('auditor',   'alone group quorum service', '-alone -group quorum service', '-alone -group quorum service'),
  ('admin',     'alone group quorum service', 'alone -group quorum service',  'alone -group quorum service'),
  ('disabled',  '',                           '',                             '')
) expected (person, see, approve, reject);

create function subjects(person text, page text, path jsonpath) returns text language sql return (
  select coalesce(string_agg(substr(subject #>> '{}', 9), ' ' order by subject), '')
  from jsonb_path_query(tried(person, 'select ' || page)::jsonb, path) subject
);
select is(array[
  subjects(person, $$gateledger_app.reviews_page($token, '{}')$$, '$.threads.subject'),
  tried(person, $$select gateledger_app.viewer($token) #> '{viewer,waiting}'$$),
  subjects(person, $$gateledger_app.reviews_page($token, '{"mine": "false"}')$$, '$.threads.subject'),
  subjects(person, $$gateledger_app.activity_page($token, '{}', false)$$, '$.rows.subject')
], array[inbox, waiting, open, activity], person || '''s inbox, count, open threads and activity')
from (values
  ('owner',     'alone service',        '2', 'alone group quorum service', 'allowed alone group quorum service'),
  ('colleague', 'quorum service',       '2', 'quorum service',             'quorum service'),
  ('member',    'group quorum service', '3', 'group quorum service',       'group quorum service'),
  ('auditor',   'quorum service',       '2', 'alone group quorum service', 'allowed alone group quorum service'),
  ('admin',     'quorum service',       '2', 'alone group quorum service', 'allowed alone group quorum service')
) expected (person, inbox, waiting, open, activity);

select is(
  array(select tried(person, format($$select concat_ws(' ', r -> 'timeline_total', jsonb_array_length(r -> 'timeline'))
    from gateledger.get_review(%L, whole => true) r$$, thread('group'))) from unnest('{owner,member}'::text[]) person),
  '{5 5,1 1}', 'a member sees the thread, and not the rest of its task');
select is(tried('owner', format($$select gateledger.get_review(%L) #> '{options,needs,0,could_approve}'$$, thread('group'))),
  '["member"]', 'the owner is not among those who could approve');

select tried(person, format($$select gateledger.review_thread(%L, 'original', 'approve', %L)$$, thread(name), 'On ' || name), true)
from (values ('owner', 'alone'), ('member', 'group'), ('member', 'quorum'), ('admin', 'quorum'), ('admin', 'service'))
  answers (person, name);

select is(able(person, 'gateledger.withdraw_approval(%L)'), withdraw, person || ' withdraws')
from (values
  ('owner',     'alone group quorum service'),
  ('colleague', 'quorum service'),
  ('member',    'group quorum service'),
  ('auditor',   '-alone -group quorum service'),
  ('admin',     'alone group quorum service'),
  ('disabled',  '')
) expected (person, withdraw);

create function outcome(person text, call text) returns text language sql
return tried(person, 'select gateledger_app.' || call);
select is(array[
  outcome(person, $$pause_as_person('laptop', 'task')$$), outcome(person, $$pause_as_person('laptop', null)$$),
  outcome(person, $$pause_as_person('ci', null)$$), outcome(person, 'pause_as_person(null, null)')
], expected::text[], person || ' pauses a task, its key, a service and the gate')
from (values
  ('owner',     '{true,true,forbidden,forbidden}'),
  ('colleague', '{forbidden,forbidden,forbidden,forbidden}'),
  ('member',    '{forbidden,forbidden,forbidden,forbidden}'),
  ('auditor',   '{forbidden,forbidden,forbidden,forbidden}'),
  ('admin',     '{true,true,true,true}'),
  ('disabled',  '{unauthenticated,unauthenticated,unauthenticated,unauthenticated}')
) expected (person, expected);

select tried(person, $$select gateledger_app.pause_as_person('laptop', 'task')$$, true) from unnest('{owner,admin}'::text[]) person;
select is(array(select outcome(person, format('resume_as_person(%L)', id)) from gateledger.pauses order by by_admin),
  expected::text[], person || ' lifts the owner''s pause, and the admin''s')
from (values
  ('owner',     '{true,forbidden}'),
  ('colleague', '{false,false}'),
  ('member',    '{false,false}'),
  ('auditor',   '{false,false}'),
  ('admin',     '{true,true}'),
  ('disabled',  '{unauthenticated,unauthenticated}')
) expected (person, expected);

select throws_ok($$select tried('admin', 'select gateledger.set_quota(''laptop'', 1)')$$, '42501', null,
  'only the operator changes a quota');

select decision_id as verdict from gateledger.reviews where thread_id = thread('alone') \gset
select tried('owner', format($$select gateledger.add_note(%s, 'On alone')$$, :verdict), true);
select gateledger.run_maintenance();

select is(array(select tried(person, 'select ' || query) from unnest('{colleague,member,owner,auditor}'::text[]) person),
  expected::text[], query)
from (values
  ($$count(*) from gateledger.decisions$$, '{2,3,4,4}'),
  ($$count(*) from gateledger.notes$$, '{0,0,1,1}'),
  ($$gateledger.list_reviews(closed => true) #> '{pagination,total_count}'$$, '{2,3,4,4}'),
  ($$jsonb_array_length(gateledger.list_reviews(closed => true) -> 'threads')$$, '{2,3,4,4}'),
  ($$gateledger_app.approvals_page($token, '{"unspent": "true"}') #> '{pagination,total_count}'$$, '{2,3,4,4}'),
  ($$gateledger.search_decisions('{"gate": "tool_call"}') #> '{pagination,total_count}'$$, '{2,3,4,4}'),
  ($$gateledger.search_decisions('{"gate": "tool_call", "query": "alone"}') #> '{pagination,total_count}'$$, '{0,0,1,1}'),
  ($$cardinality(gateledger_app.download_ids($token, '{"gate": "tool_call"}'))$$, '{2,3,4,4}'),
  ($$jsonb_array_length(gateledger.list_gate_surfaces('tool_call') -> 'gate_surfaces')$$, '{2,3,3,3}'),
  ($$gateledger.search_decisions('{"gate": "tool_call", "surface": "deplo"}')::text like '%deploy%'$$,
    '{false,true,true,true}'),
  ($$gateledger.get_gate_calibration('tool_call', 'edit') #> '{counts,recorded}'$$, '{1,1,2,2}'),
  ($$gateledger.get_gate_calibration('tool_call', 'edit') #> '{counts,notes}'$$, '{0,0,1,1}'),
  ($$gateledger.get_gate_calibration('tool_call', 'edit') #> '{lately,count}'$$, '{1,1,2,2}'),
  ($$gateledger.get_gate_calibration('tool_call', 'edit')::text like '%alone%'$$, '{false,false,true,true}'),
  ($$gateledger.find_precedents('tool_call', '{"message": "alone"}')::text like '%On alone%'$$, '{false,false,true,true}'),
  (format($$gateledger.get_review(%L) #> '{precedent,approved}'$$, thread('service')), '{0,0,1,1}'),
  (format($$gateledger.get_review(%L)::text like '%%alone%%'$$, thread('service')), '{false,false,true,true}'),
  (format($$1 from gateledger.get_gate_decision(%s)$$, :verdict), '{not_found,not_found,1,1}'),
  (format($$1 from gateledger.add_note(%s, 'Mine')$$, :verdict), '{not_found,not_found,1,1}'),
  (format($$jsonb_array_length(gateledger_app.download_rows($token, '{%s}'))$$, :verdict), '{0,0,1,1}')
) reads (query, expected);

select tap.as_service();
set local role gateledger_auditor;
select is((select count(*) from gateledger.decisions), 4::bigint, 'the auditor''s role reads every verdict');
reset role;
select is_empty('select * from gateledger.verify()', 'the owners are sealed, and the tallies agree');

select * from finish();
