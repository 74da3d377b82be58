-- One row of requests tells a call's whole story, and the metrics agree with the record.
\ir ../begin.psql
select plan(16);

select gateledger.apply_policy(example_policy());
select ask('allowed', '{"amount": 1}'), ask('refused', '{"amount": 9000}');
select ask(task, '{"amount": 200}') from unnest('{ran,approved,rejected,revised,expired,waiting}'::text[]) task;
select review('ran', 'approve', 'fine'), review('approved', 'approve'), review('rejected', 'reject', 'no'),
  review('revised', 'request_changes', 'less'), revise('revised', 'r2', 150), make_overdue('expired');
select poll('ran') ->> 'approval_token' as token \gset
select gateledger.validate_approval('ran', :'token') from generate_series(1, 2);

create function tap.samples() returns text
language sql return (
  select string_agg(concat_ws(' ', replace(name, 'gateledger_', ''), labels ->> 'status', labels ->> 'le', value), ', ' order by name, labels)
  from gateledger.metrics where value > 0 and name ~ 'decisions|open_threads|count' or labels ->> 'le' = '+Inf'
);

set local role gateledger_auditor;
select results_eq($$select task_id, status, approved_by, rejected_by, approval, ran from gateledger.requests order by id$$, $$values
  ('allowed', 'allow', null::text[], null, null, null::boolean),
  ('refused', 'reject', null, null, null, false),
  ('ran', 'approved', '{reviewer}', null, 'spent', null),
  ('approved', 'approved', '{reviewer}', null, 'unspent', false),
  ('rejected', 'rejected', null, 'reviewer', null, false),
  ('revised', 'revised', null, null, null, false),
  ('expired', 'expired', null, null, null, false),
  ('waiting', 'pending_review', null, null, null, false),
  ('revised', 'pending_review', null, null, null, false)
$$, 'each request says where it stands, who answered, and whether it ran');
select results_eq($$select reason like '%amount%', policy_version, message from gateledger.requests where task_id = 'ran'$$,
  $$values (true, 1, 'fine')$$, 'with the rule that sent it to a person');
select results_eq('select status, count(*)::integer from gateledger.threads group by 1 order by 1',
  $$values ('approved', 2), ('expired', 1), ('pending_review', 2), ('rejected', 1)$$, 'threads');
select results_eq('select spent, request_id is not null from gateledger.token_uses order by id',
  'values (true, true), (false, true)', 'a spend, and the second attempt');
select is_empty(format($$
  select line from (
    select r::text from gateledger.requests r union all select t::text from gateledger.threads t
    union all select v::text from gateledger.reviews v union all select e::text from gateledger.events e
    union all select u::text from gateledger.token_uses u
  ) lines (line) where strpos(line, %L) > 0 or line ~ '[0-9a-f]{64}'
$$, right(:'token', 20)), 'no view holds a token or a digest');
select throws_ok($$select gateledger.record_decision('pr', 's', '{}')$$, '42501', null, 'an auditor does not write');

select samples() as unsealed \gset
select is(:'unsealed'::text, 'decisions_total allow 1, decisions_total approved 2, decisions_total changes_requested 1, '
  'decisions_total pending_review 7, decisions_total reject 1, decisions_total rejected 1, open_threads 2, '
  'time_to_answer_seconds_bucket +Inf 4, time_to_answer_seconds_count 4', 'the metrics count what is not yet sealed');
reset role;
select gateledger.checkpoint();
select is(samples(), :'unsealed', 'and the same once it is');
insert into gateledger_private.seal_queue (kind, row_id) select 'request', id from gateledger.requests;
select is(samples(), :'unsealed', 'a row that is queued again counts once');
select gateledger.run_maintenance();
select is(samples(), replace(:'unsealed', 'decisions_total pending', 'decisions_total expired 1, decisions_total pending'),
  'also after that, when the sweep has added an expiry');

select is_empty($$
  select role, view from unnest('{reader,recorder,requester,human}'::text[]) role,
    unnest('{requests,threads,reviews,events,token_uses,admin_events,metrics}'::text[]) view
  where has_table_privilege('gateledger_' || role, 'gateledger.' || view, 'select')
$$, 'only auditors and admins read these views');

select gateledger.create_key('scraper', '{audit}') as scraper \gset
select is(
  array(select (regexp_matches(response, 'le="(.+?)"', 'g'))[1] from gateledger_app.scrape(:'scraper')),
  '{10,30,60,300,900,3600,14400,86400,+Inf}', 'a scrape has the buckets in order');

reset role;
select as_service(), jsonb_object_agg(task_id, jsonb_build_object('thread_id', id)) as reports from gateledger.threads \gset
select gateledger.log_event(task, 'tool.succeeded', null, :'reports'::jsonb -> task) from unnest('{ran,approved}'::text[]) task;
select results_eq($$select task_id, ran_at is not null from gateledger.requests where ran$$, $$values ('ran', true)$$,
  'a call ran once its token is spent and its agent says so');
select gateledger.void_tokens();
select results_eq($$select approval, ran from gateledger.requests where task_id = 'approved'$$, $$values ('voided', null::boolean)$$,
  'a voided approval does not show as unspent');
select ask('restored', '{"amount": 200}'), review('restored', 'approve'), gateledger.run_maintenance();
select is((select approval from gateledger.threads where task_id = 'restored'), 'unspent', 'a later one does');
update gateledger_private.token_secret set secret = default;
select gateledger.run_maintenance();
select is((select approval from gateledger.threads where task_id = 'restored'), 'voided', 'until maintenance meets a new epoch');

select * from finish();
