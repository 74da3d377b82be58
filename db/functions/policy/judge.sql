create or replace function gateledger_private.judge(
  caller_id text, caller_name text, tool_name text, payload jsonb, locking boolean default true,
  counted boolean default false, marker text default null
)
returns gateledger_private.ruling
language plpgsql volatile
as $$
declare
  v_tables gateledger_private.policy_tools[];
  v_call gateledger_private.policy_call;
  v_charges jsonb;
  v_ruling gateledger_private.ruling;
begin
  if locking then
    perform gateledger_private.share_tool(tool_name);
  end if;

  v_tables := gateledger_private.tables_in_force(tool_name);

  v_call := gateledger_private.new_policy_call(caller_id, caller_name, payload, clock_timestamp(), marker);
  if cardinality(v_tables) > 1 or (v_tables[1]).budgets <> '[]' then
    v_charges := gateledger_private.budget_charges(v_tables, v_call);
  end if;
  if v_charges is not null then
    for n in 0 .. jsonb_array_length(v_charges) - 1 loop
      if locking and v_charges -> n ->> 'tally_id' is not null then
        perform gateledger_private.lock_tally((v_charges -> n ->> 'tally_id')::uuid);
      end if;
    end loop;
    -- A new statement and a new time, to see what was permitted while this call waited.
    v_call.totals := gateledger_private.budget_totals(v_charges, clock_timestamp(), counted);
  end if;

  v_ruling := jsonb_populate_record(gateledger_private.evaluate(v_tables, v_call), (v_tables[1]).settings);
  v_ruling.charges := v_charges;
  return v_ruling;
end
$$;

comment on function gateledger_private.judge is
  'What the policy in force says of a call. With locking, its budgets are held until the transaction ends, and
  charge_budgets must follow if it is permitted. A call that is already counted adds nothing to them. A value that
  holds the marker was redacted, and is in doubt.';
