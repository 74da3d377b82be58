create or replace function gateledger_private.gate_totals(gate text, out entries float8, out mean_bytes float8)
language plpgsql stable
-- A queue is mostly empty pages, which only its index skips.
set enable_seqscan = off
set jit = off
as $$
begin
  select coalesce(sum(t.entries), 0), coalesce(sum(t.bytes) / sum(t.entries), 1) into entries, mean_bytes
  from (
    select t.entries, t.bytes from gateledger_private.indexed_totals t where t.gate = gate_totals.gate
    union all
    select 1, q.bytes from gateledger_private.index_queue q where q.id > 0 and q.gate = gate_totals.gate
  ) t;
end
$$;

comment on function gateledger_private.gate_totals is
  'How many entries a gate has, indexed or not, and their mean size.';
