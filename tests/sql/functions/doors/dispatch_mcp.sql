-- A client shows its model either the text or the structured content, so each has to be safe by itself.
\ir ../../begin.psql
select plan(13);

select gateledger.create_key('agent', '{record,request}') as key \gset
select set_config('tap.key', :'key', true);

create function tap.tool(name text, arguments jsonb, out content text, out data jsonb, out wait integer, out known bool)
language sql
begin atomic
  select content, structured::jsonb, wait, known
  from gateledger_app.mcp_call(current_setting('tap.key'), 'approvals,gate_decisions', null,
    convert_to(jsonb_build_object('params', jsonb_build_object('name', name, 'arguments', arguments))::text, 'UTF8'),
    'https://gate.example.com');
end;

select * from tool('request_decision_and_poll', '{"task_id": "t", "tool_name": "refund", "subject": "s"}') \gset
select alike(:'data'::jsonb ->> 'guidance', 'Do not run it yet%', 'the data says what to do next');
select ok(strpos(:'content', :'data'::jsonb ->> 'guidance') > 0, 'as the text does');
select is(:'data'::jsonb ->> 'review_url', 'https://gate.example.com/reviews/' || (:'data'::jsonb ->> 'thread_id'),
  'the data says where a person answers');
select ok(strpos(:'content', :'data'::jsonb ->> 'review_url') > 0, 'as the text does');
select cmp_ok(:wait, '<', 5, 'the default wait ends before the hastiest client gives up');

select tool('record_gate_decision', jsonb_build_object('gate', 'pr', 'surface', 's',
  'entry', jsonb_build_object('title', U&'a\202Eb', U&'\+0E0041', 1)));
select * from tool('search_gate_decisions', '{"include_payload": true}') \gset
select doesnt_match(concat(:'content', :'data'::jsonb), gateledger_private.invisible_pattern(),
  'neither form holds an invisible character, even once it is parsed');
select is(:'data'::jsonb #>> '{gate_decisions,0,title}', 'a\u202eb', 'each is spelled out');
select alike(:'data'::jsonb ->> 'guidance', '%written by agents%spelled out%', 'and the data says whose words it has');

select alike((tool('request_decision', '{}')).data ->> 'guidance', '%permits nothing%', 'a refusal permits nothing');
select is((tool('validate_approval_token', '{"task_id": "t", "signature": "x"}')).data ->> 'guidance',
  'Do not run the call.', 'nor does a token that is not valid');
select alike((tool('validate_approval_token', '{"task_id": "t", "signature": "x", "attempt_id": "a"}')).content,
  'There is no argument "attempt_id"%', 'a model cannot repeat a spend under an attempt_id');

select is((tool('search_decisions', '{}')).known, false, 'an unknown tool is told apart');
select is((tool('get_decision', '{"thread_id": "none"}')).known, true, 'from a tool that finds nothing');

select * from finish();
