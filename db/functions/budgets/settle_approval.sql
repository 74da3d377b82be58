create or replace function gateledger_private.lock_unspent_entries(request_id bigint)
returns boolean
language plpgsql volatile
as $$
declare
  v_tally_id uuid;
begin
  -- A new budget may be counting this approval as unspent.
  perform gateledger_private.share_tool(r.tool_name)
  from gateledger_private.approval_requests r where r.id = request_id;

  for v_tally_id in
    select e.tally_id from gateledger_private.budget_entries e
    where e.request_id = lock_unspent_entries.request_id and e.given_back_at is not null order by e.budget_id
  loop
    perform gateledger_private.lock_tally(v_tally_id);
  end loop;
  return found;
end
$$;

comment on function gateledger_private.lock_unspent_entries is
  'Locks the tallies that count an unspent approval, in the order that judge does, and says whether there are any.';

create or replace function gateledger_private.keep_spent_charge()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
declare
  v_request_id bigint := (select v.request_id from gateledger_private.reviews v where v.id = new.review_id);
begin
  if not gateledger_private.lock_unspent_entries(v_request_id) then
    return null;
  end if;

  -- The token was good when it was checked. If it has lapsed since, another call may have been given its share.
  if exists (
    select from gateledger_private.budget_entries e
    where e.request_id = v_request_id and e.given_back_at <= clock_timestamp()
  ) then
    raise serialization_failure using
      message = 'The approval lapsed while it waited for its budget.', hint = 'Try again, to get the refusal.';
  end if;
  update gateledger_private.budget_entries e set given_back_at = null
  where e.request_id = v_request_id and e.given_back_at is not null;
  return null;
end
$$;

comment on function gateledger_private.keep_spent_charge is 'Makes a spent approval count for its whole window.';

create or replace trigger token_uses_budgets after insert on gateledger_private.token_uses
for each row when (new.refusal is null) execute function gateledger_private.keep_spent_charge();

create or replace function gateledger_private.give_back_charge()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  if gateledger_private.lock_unspent_entries(new.request_id) then
    update gateledger_private.budget_entries e set given_back_at = least(e.given_back_at, new.created_at)
    where e.request_id = new.request_id and e.given_back_at is not null;
  end if;
  return null;
end
$$;

comment on function gateledger_private.give_back_charge is 'Stops counting an approval that is withdrawn unspent.';

create or replace trigger reviews_budgets after insert on gateledger_private.reviews
for each row when (new.action = 'withdraw') execute function gateledger_private.give_back_charge();
