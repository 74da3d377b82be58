create or replace function gateledger_private.lock_of_tool(tool_name text)
returns bigint
language sql immutable
-- Tools share 256 locks, so that no transaction can fill the lock table. The high bytes spell "GLtool".
return x'474c746f6f6c0000'::bigint + (hashtext(tool_name collate "C") & 255);

comment on function gateledger_private.lock_of_tool is
  'The advisory lock that a tool''s calls share, and that a new budget takes alone while it counts the earlier ones.';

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
