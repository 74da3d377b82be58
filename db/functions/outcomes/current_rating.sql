create or replace function gateledger_private.current_rating(gate text, artifact_url text)
returns table (id bigint, surface text, decision text)
language sql stable
begin atomic
  select d.id, d.surface, d.decision from gateledger_private.decisions_on(current_rating.artifact_url) d
  where d.gate = current_rating.gate and d.is_retraction is null
    -- The offset keeps this a probe for each row read, instead of a join with every correction.
    and not exists (select from gateledger_private.gate_decisions later where later.corrects_id = d.id offset 0)
    and not exists (
      select from gateledger_private.superseded s where (s.surface, s.gate, s.id) = (d.surface, d.gate, d.id)
    )
  order by d.decided_at desc nulls last, d.id desc
  limit 1;
end;

comment on function gateledger_private.current_rating is
  'A gate''s newest rating of an artifact that was neither corrected nor retracted, if there is one.';
