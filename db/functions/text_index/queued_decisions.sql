create or replace function gateledger_private.queued_decisions(gate text)
returns bigint[]
language plpgsql stable
-- A queue is mostly empty pages, which only its index skips.
set enable_seqscan = off
set jit = off
as $$
begin
  return array(
    select q.id from gateledger_private.index_queue q
    where gateledger_private.is_searched(q.gate, queued_decisions.gate) order by q.id
  );
end
$$;

comment on function gateledger_private.queued_decisions is
  'The decisions of a search''s gates that are not yet indexed.';
