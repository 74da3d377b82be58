create or replace function gateledger_private.replace_budgets(definitions jsonb[])
returns void
language plpgsql volatile
as $$
declare
  v_new jsonb[] := array(select unnest(definitions) except select b.definition from gateledger_private.budgets b);
  v_lock bigint;
begin
  if v_new <> '{}' and current_setting('transaction_isolation') in ('repeatable read', 'serializable') then
    perform gateledger_private.fail('invalid_argument',
      'A new budget must count every earlier call, and this transaction''s snapshot may miss some.',
      'Apply the policy after: begin isolation level read committed;');
  end if;

  -- Wait for the calls that are under way, and hold new ones. A pattern may match any tool, so it takes every lock.
  for v_lock in
    select distinct possible
    from unnest(v_new) budget, gateledger_private.lock_of_tool(budget ->> 'tool') own,
      generate_series(own & ~255, own | 255) possible
    where possible = own or budget ->> 'tool' like '%*%' order by 1
  loop
    perform pg_advisory_xact_lock(v_lock);
  end loop;

  delete from gateledger_private.budgets b where b.definition <> all (definitions);
  -- The room budgets has a trigger here, which counts the earlier calls.
  insert into gateledger_private.budgets (id, definition)
  select (budget ->> 'id')::uuid, budget from unnest(v_new) budget;
end
$$;

comment on function gateledger_private.replace_budgets is
  'Makes these the budgets in force. Those that are there already keep their counts.';
