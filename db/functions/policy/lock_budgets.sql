create or replace function gateledger_private.lock_of_tool(tool_name text)
returns bigint
language sql immutable
-- Tools share 256 locks, so that no transaction can fill the lock table. The high bytes spell "GLtool".
return x'474c746f6f6c0000'::bigint + (hashtext(tool_name collate "C") & 255);

comment on function gateledger_private.lock_of_tool is
  'The advisory lock that a tool''s calls share, and that a new budget takes alone while it counts the earlier ones.';

create or replace function gateledger_private.share_tool(tool_name text)
returns void
language plpgsql volatile
as $$
begin
  perform pg_advisory_xact_lock_shared(gateledger_private.lock_of_tool(tool_name));

  -- A budget may have been applied during that wait, and a snapshot would not show it. Locking a row that has since
  -- been replaced is a serialization failure. The lock is given back at once, so as not to hold up the next apply.
  if current_setting('transaction_isolation') in ('repeatable read', 'serializable') then
    begin
      perform from gateledger_private.policy_tools t where t.name = '' for share;
      raise raise_exception;
    exception when raise_exception then
      null;
    end;
  end if;
end
$$;

comment on function gateledger_private.share_tool is
  'Makes sure that a new budget of this tool either is seen by this transaction, or waits and counts what it did.';

create or replace function gateledger_private.lock_tally(tally_id uuid)
returns void
language plpgsql volatile
as $$
begin
  -- An update, not just a lock: above read committed, whoever waited for it or has an older snapshot gets 40001.
  insert into gateledger_private.budget_tallies (id, locked_at) values (tally_id, now())
  on conflict (id) do update set locked_at = excluded.locked_at;
end
$$;

comment on function gateledger_private.lock_tally is 'Takes a tally for the rest of the transaction.';
