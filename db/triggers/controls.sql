-- What follows when a permission is taken away.

create or replace function gateledger_private.count_control_change()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  update gateledger_private.control_changes set changes = changes + 1;
  return null;
end
$$;

comment on function gateledger_private.count_control_change is 'Makes every older snapshot unfit to give a permission.';

create or replace trigger policy_versions_count before insert on gateledger_private.policy_versions
for each statement execute function gateledger_private.count_control_change();

create or replace trigger api_keys_count before update on gateledger_private.api_keys
for each statement execute function gateledger_private.count_control_change();

create or replace trigger token_secret_count before update on gateledger_private.token_secret
for each statement execute function gateledger_private.count_control_change();

create or replace trigger group_members_count before delete on gateledger_private.group_members
for each statement execute function gateledger_private.count_control_change();

create or replace trigger disablings_count before insert on gateledger_private.disablings
for each statement execute function gateledger_private.count_control_change();

-- Its lock also makes a pause wait for a resume that has not committed, so that it is not taken for a repeat.
create or replace trigger pauses_count before insert or delete on gateledger_private.pauses
for each statement execute function gateledger_private.count_control_change();

create or replace trigger review_threads_count_withdrawal
after update of standing_until on gateledger_private.review_threads
for each row when (old.standing_until is not null and new.standing_until is null)
execute function gateledger_private.count_control_change();

create or replace function gateledger_private.count_overruled_standing()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  if exists (
    select from gateledger_private.review_threads t
    where t.call_digest = new.call_digest and t.principal = new.principal and t.standing_until > clock_timestamp()
  ) then
    update gateledger_private.control_changes set changes = changes + 1;
  end if;
  return null;
end
$$;

comment on function gateledger_private.count_overruled_standing is 'Counts a rejection that ends a standing approval.';

create or replace trigger review_threads_count_rejection after update of state on gateledger_private.review_threads
for each row when (new.state = 'rejected') execute function gateledger_private.count_overruled_standing();

create or replace function gateledger_private.close_threads_on_revocation()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.close_revoked_threads();
  return null;
end
$$;

comment on function gateledger_private.close_threads_on_revocation is 'Nobody is left to run what a revoked key asked.';

create or replace trigger api_keys_close_threads after update of revoked_at, owner on gateledger_private.api_keys
for each statement execute function gateledger_private.close_threads_on_revocation();

create or replace function gateledger_private.hand_over_key()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  new.owner_changed_at := clock_timestamp();
  -- This is for the pages. The refusals rest on has_changed_hands, so a locked thread can be passed over.
  update gateledger_private.review_threads t set approval = 'voided'
  where t.id = any (array(
    select unspent.id from gateledger_private.review_threads unspent
    where unspent.approval = 'unspent' and unspent.principal = 'key:' || new.id
    for update skip locked
  ));
  return new;
end
$$;

comment on function gateledger_private.hand_over_key is 'Ends what was approved for a key under its last owner.';

create or replace trigger api_keys_hand_over before update of owner on gateledger_private.api_keys
for each row when (new.owner is distinct from old.owner) execute function gateledger_private.hand_over_key();
