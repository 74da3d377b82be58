-- Reading a call once, into all that a tool's rules ask of it.

create or replace function gateledger_private.with_steps(
  call gateledger_private.policy_call, steps gateledger_private.step[]
)
returns gateledger_private.policy_call
language plpgsql stable
as $$
declare
  v_step gateledger_private.step;
  v_reads text;
  v_step_reads text[];
  v_step_writes text[];
  v_doubt text;
  v_has_globs boolean := false;
begin
  foreach v_step in array steps loop
    v_reads := gateledger_private.path_names('p', v_step.reads, call.root, call.home);
    if cardinality(v_step.globs || v_step.searches) > 0 then
      v_has_globs := true;
      v_reads := v_reads || gateledger_private.path_names('g', v_step.globs, call.root, call.home)
        || gateledger_private.path_names('s', v_step.searches, call.root, call.home);
    end if;
    v_step_reads := v_step_reads || v_reads;
    -- Nothing is known of what another program does with its paths, so it may write them.
    v_step_writes := v_step_writes || concat(case when not v_step.is_plain then v_reads end,
      case when v_step.writes <> '{}' then gateledger_private.path_names('p', v_step.writes, call.root, call.home) end);
    v_doubt := coalesce(v_doubt, v_step.doubt);
  end loop;

  call.steps := steps;
  call.step_reads := v_step_reads;
  call.step_writes := v_step_writes;
  call.reads := array_to_string(v_step_reads, '');
  call.writes := array_to_string(v_step_writes, '');
  call.has_globs := v_has_globs;
  call.doubt := v_doubt;
  return call;
end
$$;

comment on function gateledger_private.with_steps is 'A host''s call with these steps, and the names of their paths.';

create or replace function gateledger_private.project_root(payload jsonb)
returns text
language sql immutable
return case
  when starts_with(rtrim(payload ->> 'host_home', '/') || '/', rtrim(payload ->> 'host_root', '/') || '/') then null
  when rtrim(payload ->> 'host_root', '/') collate "C" ~ '^(/var|/mnt(/[a-z])?)?(/root|/(home|Users)(/[^/]+)?)?$'
    then null
  when payload ->> 'host_root' like '/%' then rtrim(payload ->> 'host_root', '/')
end;

comment on function gateledger_private.project_root is
  'The root of a call''s project, or null. A home folder, or one above it, is no project.';

create or replace function gateledger_private.read_call(
  tables gateledger_private.policy_tools[], tool_name text, caller_id text, caller_name text, payload jsonb,
  made_at timestamptz, marker text default null, locking boolean default false, counted boolean default false,
  budgets_at timestamptz default null
)
returns gateledger_private.policy_call
language plpgsql volatile
as $$
declare
  v_tool gateledger_private.policy_tools := tables[1];
  v_call gateledger_private.policy_call := (
    tool_name, caller_id, caller_name, payload, made_at,
    -- A capital or a character beyond ASCII, in a string that a colon follows.
    payload::text collate "C" ~ '[^ -@[-~][^"]*":',
    marker, null, null, null, null, null, null, null, null, null, null, null, null
  )::gateledger_private.policy_call;
  v_steps gateledger_private.step[];
begin
  if v_tool.judges_steps then
    v_steps := gateledger_private.steps_of(tool_name, payload);
    if v_steps is not null then
      v_call.steps_key := 'command';
      v_call.home := case when payload ->> 'host_home' like '/%' then rtrim(payload ->> 'host_home', '/') end;
      v_call.root := gateledger_private.project_root(payload);
      v_call := gateledger_private.with_steps(v_call, v_steps);
    elsif payload ? v_tool.command_key then
      -- Of another tool's command, only the words are known.
      v_call.steps_key := v_tool.command_key;
      v_call.steps := gateledger_private.command_steps(payload -> v_tool.command_key);
    end if;
  end if;

  -- The hook sent only the start of this value, so no rule can be sure of it.
  if payload ? 'host_cut' then
    v_call.payload := payload || '{"content": null}';
  end if;
  if v_tool.budgets is not null then
    v_call.charges := gateledger_private.weighed_charges(v_tool.budgets, v_call, locking, counted, budgets_at);
  end if;
  return v_call;
end
$$;

comment on function gateledger_private.read_call is
  'A call, ready to be judged. With locking, its budgets are held until the transaction ends, and charge_budgets must
  follow if it is permitted. A call that is already counted adds nothing to them. They are read as of budgets_at, if
  that is given. A value that holds the marker was redacted.';
