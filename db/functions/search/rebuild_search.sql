create or replace function gateledger.rebuild_search()
returns void
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_newest bigint;
begin
  -- Writers and other rebuilds wait. Readers go on, and see the old rows until this commits.
  lock table gateledger_private.gate_decisions, gateledger_private.gate_decision_feedbacks in share row exclusive mode;

  delete from gateledger_private.decision_tallies;
  insert into gateledger_private.decision_tallies (gate, surface, decision, decisions)
  select gate, surface, decision, count(*) from gateledger_private.gate_decisions group by gate, surface, decision;

  delete from gateledger_private.decision_marks;
  insert into gateledger_private.decision_marks select * from gateledger_private.due_marks;

  delete from gateledger_private.text_packs;
  delete from gateledger_private.vocabulary;
  delete from gateledger_private.unpacked_decisions;
  insert into gateledger_private.unpacked_decisions select id from gateledger_private.gate_decisions;
  perform set_config('gateledger.packed', '', true);
  for v_newest in select max(id) from gateledger_private.gate_decisions group by id / 256 order by 1 loop
    perform gateledger_private.pack_texts(v_newest);
  end loop;
end
$$;

comment on function gateledger.rebuild_search is
  'Rebuilds from the record what search, totals and calibration read, when verify reports search_differs.
  Decisions, notes and reviews wait until it commits.

  returns: Nothing.';
