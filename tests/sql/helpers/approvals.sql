create function tap.example_policy() returns jsonb
language sql return '{"tools": {"issue_refund": {"default": "allow", "rules": [
  {"type": "upper_limit", "key": "amount", "value": 100, "action": "review"},
  {"type": "upper_limit", "key": "amount", "value": 5000, "action": "reject"},
  {"type": "contains", "key": "customer.note", "value": "fraud", "action": "review", "optional": true}]}}}'::jsonb;

-- The helpers below call as a service's own login, whoever signed in before.
create function tap.as_service() returns void
language sql begin atomic select set_config('gateledger.credential', '', true); end;

create function tap.ask(task_id text, payload jsonb, tool_name text default 'issue_refund') returns jsonb
language sql begin atomic
  select tap.as_service();
  select gateledger.request_decision(task_id, tool_name, 'Refund', payload);
end;

create function tap.poll(task_id text) returns jsonb
language sql begin atomic
  select tap.as_service();
  select gateledger.get_decision(task_id => task_id);
end;

create function tap.revise(task_id text, revision_id text, amount integer, base text default null) returns jsonb
language sql return gateledger.log_event(task_id, concat_ws('.', 'revision', task_id, tap.poll(task_id) ->> 'thread_id'), null,
  jsonb_build_object('revision', jsonb_build_object('revision_id', revision_id, 'base_revision_id', base,
    'tool_name', 'issue_refund', 'subject', 'Refund', 'request_payload', jsonb_build_object('amount', amount))));

-- A signed-in person, in the human role, reviews the task's latest thread.
create function tap.review(task_id text, action text, message text default null, revision_id text default null) returns jsonb
language plpgsql as $$
declare
  v_role text := current_setting('role');
  v_decision jsonb := tap.poll(task_id);
  v_result jsonb;
begin
  perform tap.sign_in('reviewer'), set_config('role', 'gateledger_human', true);
  v_result := gateledger.review_thread(v_decision ->> 'thread_id', coalesce(revision_id, v_decision ->> 'revision_id'), action, message);
  perform tap.as_service(), set_config('role', v_role, true);
  return v_result;
end
$$;

create function tap.make_overdue(task_id text) returns void
language plpgsql security definer as $$
begin
  update gateledger_private.review_threads t set expires_at = now() - interval '1 second' where t.task_id = make_overdue.task_id;
end
$$;
