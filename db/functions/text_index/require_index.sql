create or replace function gateledger_private.require_index()
returns void
language plpgsql stable
as $$
declare
  v_newest bigint := (select max(d.id) from gateledger_private.gate_decisions d);
begin
  -- Rows that arrive around the triggers, as on a logical subscriber, arrive last too. So the newest one tells.
  if v_newest is not null
    and not exists (select from gateledger_private.index_queue q where q.id = v_newest)
    and not exists (select from gateledger_private.text_packs p where p.pack = v_newest / 16 and v_newest = any (p.ids))
  then
    perform gateledger_private.fail('unavailable',
      'Decisions were added around the triggers, so a search would miss them.',
      'Run "select gateledger.rebuild_search()". On a logical subscriber, subscribe to the search tables too.');
  end if;
end
$$;

comment on function gateledger_private.require_index is
  'Refuses to answer from an index that lacks rows of the ledger.';
