create or replace function gateledger_private.replace_budgets(definitions jsonb[])
returns void
language plpgsql volatile
as $$
declare
  v_new jsonb[] := array(select unnest(definitions) except select b.definition from gateledger_private.budgets b);
begin
  if v_new <> '{}' and current_setting('transaction_isolation') in ('repeatable read', 'serializable') then
    perform gateledger_private.fail('invalid_argument',
      'A new budget must count every earlier call, and this transaction''s snapshot may miss some.',
      'Apply the policy after: begin isolation level read committed;');
  end if;

  delete from gateledger_private.budgets b where b.definition <> all (definitions);
  -- The room budgets has a trigger here, which counts the earlier calls.
  insert into gateledger_private.budgets (id, definition)
  select (budget ->> 'id')::uuid, budget from unnest(v_new) budget;
end
$$;

comment on function gateledger_private.replace_budgets is
  'Makes these the budgets in force. Those that are there already keep their counts.';
