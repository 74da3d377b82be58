create or replace function gateledger.run_maintenance()
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_indexed integer := 0;
  v_expired integer := 0;
  v_sealed bigint := 0;
  v_erased integer := 0;
begin
  if not pg_is_in_recovery() then
    -- The slowest step goes first, before any thread is locked.
    v_indexed := gateledger_private.index_batch();
    v_expired := gateledger_private.expire_threads();
    perform gateledger_private.lapse_approvals();
    perform gateledger_private.mark_voided();
    perform gateledger_private.close_revoked_threads();
    perform gateledger_private.rejudge_threads();
    perform gateledger_private.prune_budgets();
    v_sealed := gateledger_private.seal_pending();
    perform gateledger_private.forget_deliveries();
    v_erased := gateledger_private.erase_by_age();
  end if;
  return jsonb_build_object('expired', v_expired, 'sealed', v_sealed, 'indexed', v_indexed, 'erased', v_erased);
end
$$;

comment on function gateledger.run_maintenance is
  'Indexes new decisions, expires overdue threads, seals new rows and erases what is past keep_days, a batch of each.
  The server calls it every second. Without a server, schedule it. It is safe to run from several places at once.

  returns: How many threads were expired, how many rows sealed and erased, and how many decisions indexed.';
