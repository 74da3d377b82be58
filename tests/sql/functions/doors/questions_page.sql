\ir ../../begin.psql
select no_plan();

create function tap.add(times integer, status text, reason text, moment timestamptz, standing bigint default null) returns void
language sql begin atomic
  insert into gateledger_private.approval_requests (principal, requested_by, task_id, is_revision, tool_name, subject, payload, status, reason, created_at, standing_review_id)
  select 'login:a', 'a', 'task', false, 'Bash', 's', '{}', status, reason, moment, standing from generate_series(1, times);
end;
create function tap.figures(query jsonb default '{}') returns jsonb
language sql return gateledger_app.questions_page(sign_in('ann'), query::text) -> 'figures';

select is(figures() @> '{"periods": [], "reasons": [], "earlier": null}', true, 'an empty gate has no figures');

select add(1, 'pending_review', 'Old.', '2025-01-06 10:00Z');
select add(3, 'allow', 'Fine.', '2026-03-02 10:10Z'), add(1, 'pending_review', 'Rare.', '2026-03-02 10:20Z');
select add(2, 'pending_review', 'Common.', '2026-03-02 12:00Z'), add(1, 'allow', 'Granted.', '2026-03-02 12:30Z', 1), add(1, 'reject', 'No.', '2026-03-02 12:40Z');
set local timezone = 'Asia/Kolkata';

select is(jsonb_path_query_array(figures(), '$.periods[*] ? (@.calls > 0)'), '[
  {"start": "2026-03-02T10:00:00.000000Z", "calls": 4, "asked": 1, "standing": 0},
  {"start": "2026-03-02T12:00:00.000000Z", "calls": 4, "asked": 2, "standing": 1}]', 'a short history is counted by the hour');
select is(jsonb_path_query_array(figures(), '$.reasons[*].reason'), '["Common.", "Rare."]', 'the reasons are those of questions, commonest first');
select is(jsonb_path_query_array(figures(jsonb_build_object('before', figures() ->> 'earlier')), '$.reasons[*].reason'), '["Old."]',
  'what is over 26 weeks older is on the page before');

select add(1, 'allow', 'Fine.', '2026-03-20Z');
select is(figures() ->> 'unit', 'day', 'a longer one by the day');
select add(1, 'allow', 'Fine.', '2026-06-20Z');
select is(figures() ->> 'unit', 'week', 'or by the week');

select setval(pg_get_serial_sequence('gateledger_private.approval_requests', 'id'), max(id) + 50000) from gateledger_private.approval_requests;
select add(1, 'pending_review', 'Latest.', '2026-06-21Z');
select is(jsonb_path_query_array(figures(), '$.reasons[*].reason'), '["Latest."]', 'no page reads more than 50,000 calls');
select is(figures(jsonb_build_object('before', figures() ->> 'earlier')) ->> 'to', '2026-06-20T00:00:00.000000Z', 'and the one before leaves none out');

select refuses($$select figures('{"before": "x"}')$$, 'invalid_filter', 'a bad filter is refused');

select * from finish();
