create or replace function gateledger_private.is_unstored(call gateledger_private.budget_calls)
returns boolean
language plpgsql stable
as $$
begin
  return exists (
    select
    from jsonb_array_elements_text(call.definition -> 'per' || jsonb_path_query_array(call.definition, '$.key')) steps,
      unnest(gateledger_private.key_values(call.payload, steps::text[], false)) stored
    -- A marker stands for the value, or for something that held it.
    where call.withheld = 'payload' or stored = 'null' or stored #>> '{}' ~ '^[[]redacted[^]]*[]]$'
  );
end
$$;

comment on function gateledger_private.is_unstored is 'Whether what a budget reads was withheld from a call''s record.';

create or replace function gateledger_private.count_calls(
  budget_ids uuid[], after_id bigint, last_id bigint, approved_ids bigint[]
)
returns text
language plpgsql volatile
-- A first batch reads most of the record, and a later one only its end.
set plan_cache_mode = force_custom_plan
as $$
declare
  v_call record;
  v_unstored record;
begin
  if after_id is null then
    -- An earlier policy may have had this budget, and has counted nothing since.
    delete from gateledger_private.budget_entries e where e.budget_id = any (budget_ids);
    delete from gateledger_private.budget_holds h where h.budget_id = any (budget_ids);

    insert into gateledger_private.budget_entries (tally_id, counts_until, request_id, budget_id, amount, running_total)
    select charge.tally_id, c.counts_until, c.request_id, c.budget_id, charge.amount,
      sum(charge.amount) over (partition by charge.tally_id order by c.counts_until, c.request_id)
    from gateledger_private.budget_calls c,
      gateledger_private.budget_charge(c.definition, gateledger_private.read_call(
        null, c.tool_name, c.principal, c.requested_by, c.payload, c.permitted_at, c.marker)) charge
    where c.budget_id = any (budget_ids) and c.given_back_at is null and charge.tally_id is not null
      and (not c.is_approved and c.request_id <= last_id or c.is_approved and c.request_id = any (approved_ids));
  end if;

  -- The few that come later, and those that are only held, are charged as a live call is.
  for v_call in
    select * from gateledger_private.budget_calls c
    where c.budget_id = any (budget_ids) and (after_id is not null or c.given_back_at is not null)
      and (not c.is_approved and c.request_id > after_id and c.request_id <= last_id
        or c.is_approved and c.request_id = any (approved_ids))
    order by c.counts_until, c.request_id
  loop
    perform gateledger_private.charge_budgets(
      array[gateledger_private.budget_charge(v_call.definition, gateledger_private.read_call(null, v_call.tool_name,
        v_call.principal, v_call.requested_by, v_call.payload, v_call.permitted_at, v_call.marker))],
      v_call.request_id, v_call.given_back_at, v_call.permitted_at);
  end loop;

  select c.definition ->> 'tool' as tool, count(distinct c.request_id) as calls, max(c.counts_until) as ends_at
  into v_unstored
  from gateledger_private.budget_calls c
  where c.budget_id = any (budget_ids) and c.request_id > coalesce(after_id, 0) and c.withheld is not null
    and gateledger_private.is_unstored(c)
  group by 1 order by 1 limit 1;
  return case when found then format(
    'At %s: a budget cannot count %s of the earlier calls, because keep_payload or redact left out what it reads, or '
    'it was erased. They are in its window until %s UTC.',
    gateledger_private.place_of_tool(v_unstored.tool), v_unstored.calls,
    to_char(v_unstored.ends_at at time zone 'UTC' + interval '1 second', 'YYYY-MM-DD HH24:MI:SS'))
  end;
end
$$;

comment on function gateledger_private.count_calls is
  'Adds a batch of the record to budgets: the allowed calls in a range of ids, and some approved ones. The first batch
  has no after_id. It returns a sentence if too little was stored of some calls, and otherwise null.';

create or replace function gateledger_private.lock_out_calls(budget_ids uuid[], until_commit boolean)
returns bigint
language plpgsql volatile
-- The setting is changed below, and this clause puts the caller's back.
set lock_timeout = 0
as $$
declare
  v_lock bigint;
  v_last_id bigint;
begin
  -- New calls queue behind this wait, so it is short, and gives way to them between attempts.
  for v_attempt in 1 .. 20 loop
    begin
      perform set_config('lock_timeout', (100 * v_attempt)::text, true);
      -- A pattern may match any tool, so it takes every lock.
      for v_lock in
        select distinct possible
        from gateledger_private.budgets b, gateledger_private.lock_of_tool(b.definition ->> 'tool') own,
          generate_series(own & ~255, own | 255) possible
        where b.id = any (budget_ids) and (possible = own or b.definition ->> 'tool' like '%*%') order by 1
      loop
        perform pg_advisory_xact_lock(v_lock);
      end loop;

      v_last_id := (select coalesce(max(r.id), 0) from gateledger_private.approval_requests r);
      if not until_commit then
        -- Undoing the block is what gives its locks back.
        raise raise_exception;
      end if;
      return v_last_id;
    exception
      when raise_exception then return v_last_id;
      when lock_not_available or deadlock_detected then perform pg_sleep(0.1 * v_attempt);
    end;
  end loop;
  raise lock_not_available using
    message = 'A new budget must count every call, and a transaction that made one is still open.',
    hint = 'Nothing was changed. Apply the policy again when it has ended.';
end
$$;

comment on function gateledger_private.lock_out_calls is
  'Waits for the calls that are under way for some budgets'' tools, and gives an id that every later call''s is above.';

create or replace function gateledger_private.count_earlier_calls()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
declare
  v_budget_ids uuid[] := array(select a.id from added a);
  v_is_last boolean;
  v_after_id bigint;
  v_last_id bigint;
  v_approved_ids bigint[];
  v_counted_ids bigint[];
  v_problem text;
begin
  if v_budget_ids = '{}' then
    return null;
  end if;

  -- Calls go on while the history is counted, and while what came meanwhile is. They wait only for the last few.
  foreach v_is_last in array array[false, false, true] loop
    v_last_id := gateledger_private.lock_out_calls(v_budget_ids, until_commit => v_is_last);
    -- Approvals are spent in any order, and one that is not spent may be at any moment.
    v_approved_ids := array(
      select c.request_id from gateledger_private.budget_calls c
      where c.budget_id = any (v_budget_ids) and c.is_approved and (c.given_back_at is null or v_is_last)
      except select unnest(v_counted_ids));

    v_problem := gateledger_private.count_calls(v_budget_ids, v_after_id, v_last_id, v_approved_ids);
    if v_problem is not null then
      perform gateledger_private.fail('invalid_policy', v_problem,
        'First apply a policy that stores those keys. Then add the budget, with a window that leaves them out.');
    end if;
    v_after_id := v_last_id;
    v_counted_ids := v_counted_ids || v_approved_ids;
  end loop;
  return null;
end
$$;

comment on function gateledger_private.count_earlier_calls is 'Fills new budgets from the record, or refuses them.';

create or replace trigger budgets_count after insert on gateledger_private.budgets
referencing new table as added for each statement execute function gateledger_private.count_earlier_calls();
