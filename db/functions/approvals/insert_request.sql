create or replace function gateledger_private.insert_request(draft gateledger_private.approval_requests, charges jsonb)
returns bigint
language plpgsql volatile
as $$
declare
  v_id bigint;
begin
  draft.created_at := clock_timestamp();
  -- Most requests have no key, and are spared the cost of looking for one.
  if draft.idempotency_key is null then
    insert into gateledger_private.approval_requests overriding user value values (draft.*) returning id into v_id;
  else
    insert into gateledger_private.approval_requests overriding user value values (draft.*)
    on conflict (principal, idempotency_key) where idempotency_key is not null do nothing
    returning id into v_id;
  end if;

  if charges is not null and v_id is not null and draft.status = 'allow' then
    perform gateledger_private.charge_budgets(charges, v_id, null);
  end if;
  return v_id;
end
$$;

comment on function gateledger_private.insert_request is
  'Stores a request, charges its budgets if it is allowed, and returns its id. Null when its idempotency key is taken.';
