create or replace function gateledger_private.verdict_json(decision_id bigint)
returns jsonb
language plpgsql stable
as $$
begin
  return (
    select d.payload || jsonb_strip_nulls(jsonb_build_object(
      'id', d.id,
      'subject', r.subject,
      'decision', (
        select 'withdrawn'::text from gateledger_private.reviews w where w.request_id = r.id and w.action = 'withdraw'
        limit 1
      )
    ))
    from gateledger_private.gate_decisions d
    left join gateledger_private.review_threads t on t.id = d.payload ->> 'thread'
    left join gateledger_private.approval_requests r on r.id = t.request_id
    where d.id = verdict_json.decision_id
  );
end
$$;

comment on function gateledger_private.verdict_json is
  'A person''s verdict as a precedent: its ledger entry with its request''s subject, and "withdrawn" if it was.';
