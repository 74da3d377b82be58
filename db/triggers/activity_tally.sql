create or replace function gateledger_private.tally_new_leaves()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.tally_leaves(old.size, new.size);
  return null;
end
$$;

comment on function gateledger_private.tally_new_leaves is
  'Counts rows in the transaction that seals them, so that each is in the tallies or in the queue, and never both.';

create or replace trigger seal_head_tally after update on gateledger_private.seal_head
for each row when (new.size > old.size) execute function gateledger_private.tally_new_leaves();
