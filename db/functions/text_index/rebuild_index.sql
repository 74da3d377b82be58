create or replace function gateledger_private.rebuild_index()
returns void
language plpgsql volatile
as $$
begin
  -- Writers, maintenance and other rebuilds wait. Readers go on, and see the old rows until this commits.
  lock table gateledger_private.gate_decisions, gateledger_private.gate_decision_feedbacks in share row exclusive mode;
  perform pg_advisory_xact_lock(gateledger_private.index_lock());

  delete from gateledger_private.decision_tallies;
  insert into gateledger_private.decision_tallies (gate, surface, decision, decisions)
  select gate, surface, decision, count(*) from gateledger_private.gate_decisions group by gate, surface, decision;

  delete from gateledger_private.decision_marks;
  insert into gateledger_private.decision_marks select * from gateledger_private.due_marks;

  delete from gateledger_private.text_packs;
  delete from gateledger_private.vocabulary;
  delete from gateledger_private.older_postings;
  delete from gateledger_private.indexed_totals;
  delete from gateledger_private.index_queue;
  insert into gateledger_private.index_queue (id, gate, principal, bytes)
  select id, gate, principal, octet_length(payload::text) from gateledger_private.gate_decisions;

  -- In large batches, since each leaves a copy of the common words' rows that nothing clears before the commit.
  loop
    exit when gateledger_private.index_batch(size => 6) = 0;
  end loop;
end
$$;

comment on function gateledger_private.rebuild_index is 'Writes the text index, the tallies and the marks again.';
