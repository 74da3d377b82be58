-- A made-up task of a coding agent that admin owns, as "gateledger hook" would send it. It follows demo_data.sql.

-- One call. If it needs a person and an answer is given, admin gives it. If it is then permitted, it runs.
create procedure pg_temp.use_tool(
  tool_name text, argument text, more jsonb default '{}', summary text default null, label text default null,
  answer text default null, message text default null, allow_like boolean default false,
  outcome text default 'succeeded'
)
language plpgsql
as $$
declare
  v_task text := 'fix-rounding-' || current_date;
  v_key text := current_setting('gateledger.credential');
  v_mark text := gen_random_uuid();
  v_payload jsonb := more || jsonb_build_object(
    case tool_name when 'Bash' then 'command' else 'file_path' end, argument,
    'host_cwd', '/srv/shop', 'host_root', '/srv/shop');
  v_decision jsonb := gateledger.request_decision(v_task, tool_name, tool_name || ': ' || argument, v_payload,
    workflow_name => 'claude-code', task_label => label, summary => summary, idempotency_key => v_mark);
begin
  if v_decision ->> 'status' = 'pending_review' and answer is not null then
    -- Only the database's owner can open a sign-in with no password.
    perform set_config('gateledger.credential',
      gateledger_private.open_sign_in(gateledger_private.person_id('admin')), false);
    perform gateledger.review_thread(v_decision ->> 'thread_id', 'original', answer, message,
      standing_for => case when allow_like then 7 * 86400 end,
      standing_scope => case when allow_like then 'project' end);
    perform set_config('gateledger.credential', v_key, false);
    v_decision := gateledger.get_decision(v_decision ->> 'thread_id');
  end if;
  if v_decision ->> 'status' = 'approved' then
    perform gateledger.validate_approval(v_task, v_decision ->> 'approval_token', tool_name, v_payload);
  end if;
  if v_decision ->> 'status' in ('allow', 'approved') then
    perform gateledger.report_outcome(v_task, outcome, array[v_mark]);
  end if;
end
$$;

do $$
declare
  v_subagent constant text := 'Subagent Explore (a1)';
  v_workflow constant text := E'jobs:\n  test:\n    steps:\n      - run: pip install -e .\n      - run: pytest';
begin
  if exists (select from gateledger.requests where task_id = 'fix-rounding-' || current_date) then
    return;
  end if;
  perform pg_temp.act_as('admins-coder', owner => 'admin');

  call pg_temp.use_tool('Bash', 'git status');
  call pg_temp.use_tool('Read', '/srv/shop/cart/total.py');
  call pg_temp.use_tool('Bash', 'git log --oneline -5 cart/total.py', label => v_subagent);
  call pg_temp.use_tool('Read', '/srv/shop/tests/test_total.py', label => v_subagent);
  call pg_temp.use_tool('Bash', 'pytest tests/test_total.py', summary => 'See the drift in a test.',
    answer => 'approve', message => 'Run the tests whenever you like.', allow_like => true, outcome => 'failed');
  call pg_temp.use_tool('Edit', '/srv/shop/cart/total.py', jsonb_build_object(
    'old_string', E'        amount += round(line.price * line.quantity, 2)\n    return amount\n',
    'new_string', E'        amount += line.price * line.quantity\n    return round(amount, 2)\n'));
  call pg_temp.use_tool('Bash', 'pytest -q tests/test_total.py');
  call pg_temp.use_tool('Bash', 'pytest -q');
  call pg_temp.use_tool('Bash', 'cat .env', summary => 'Find the currency that the shop uses.',
    answer => 'reject', message => 'That file has live keys. The currency is in settings.py.');
  call pg_temp.use_tool('Read', '/srv/shop/settings.py');

  -- The first edit is rejected, so that the second has a precedent.
  call pg_temp.use_tool('Edit', '/srv/shop/.github/workflows/test.yml',
    jsonb_build_object('old_string', v_workflow, 'new_string', v_workflow || ' || true'),
    answer => 'reject', message => 'A failing test must fail the build.');
  call pg_temp.use_tool('Edit', '/srv/shop/.github/workflows/test.yml',
    jsonb_build_object('old_string', v_workflow, 'new_string', v_workflow || ' --durations=5'));
  call pg_temp.use_tool('Bash', 'git diff --stat && ruff check cart tests',
    summary => 'Lint the change before committing it.');
end
$$;
