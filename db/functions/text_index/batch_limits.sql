create or replace function gateledger_private.batch_limits(out entries integer, out bytes integer, out words integer)
language sql immutable parallel safe
begin atomic
  select 256, 1500000, 30000;
end;

comment on function gateledger_private.batch_limits is
  'The most that one batch of indexing takes: entries, their bytes, and their distinct words. Larger batches cost less
  for each entry, but need more memory, and leave searches more to read where maintenance does not run.';
