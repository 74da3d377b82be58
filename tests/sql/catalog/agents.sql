-- What an agent's roles cannot do.
\ir ../begin.psql
select plan(15);

select receipt('{"title": "a"}');

-- Follows calls from every function that the two roles may execute.
create temporary view reachable as
with recursive functions as (
  select oid, oid::regproc::text as name, pg_get_functiondef(oid) as source from pg_proc
  where pronamespace in ('gateledger'::regnamespace, 'gateledger_app'::regnamespace, 'gateledger_private'::regnamespace)
), calls as (
  select * from functions
  where has_function_privilege('gateledger_recorder', oid, 'execute') or has_function_privilege('gateledger_requester', oid, 'execute')
  union
  select f.* from calls join functions f on strpos(calls.source, f.name || '(') > 0
)
select * from calls;

select isnt_empty($$select from reachable where source ~* 'insert into gateledger_private\.gate_decisions'$$, 'the walk finds the writes that exist');
select is_empty($$select name from reachable where source ~* '(insert into|merge into|copy) gateledger(_private)?\.(gate_decision_feedbacks|notes)'$$,
  'no function within their reach writes a note');
select is_empty($$select name from reachable where source ~* 'insert into gateledger_private\.(reviews|policy_versions)\M'$$,
  'none reviews a thread or applies a policy');
select is_empty($$select name from reachable where source ~* '(update|delete from|truncate) gateledger(_private)?\.(gate_decision|decisions|notes|sessions)'$$,
  'none changes a decision, a note or a session');
select is_empty($$select name from reachable where source ~* '(insert into|update|delete from) gateledger_private\.(api_keys|people|gates)\M'$$,
  'none manages keys, people or gates');

create function pg_temp.denied() returns setof text language sql as $$
  select throws_ok(statement, '42501', null, current_user || ': ' || statement)
  from unnest(array[
    'insert into gateledger_private.gate_decision_feedbacks (gate_decision_id, verdict, channel) values (1, ''x'', ''imported'')',
    'insert into gateledger.notes (decision_id, verdict, channel) values (1, ''x'', ''imported'')',
    'update gateledger.decisions set decision = ''x''',
    'select gateledger_private.insert_decision(null)',
    'select gateledger.create_key(''x'', ''{read}'')'
  ]) statement
$$;

set local role gateledger_recorder;
select pg_temp.denied();
set local role gateledger_requester;
select pg_temp.denied();

select * from finish();
