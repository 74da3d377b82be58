create or replace function gateledger_private.unsealed_findings()
returns table (problem text, kind text, id bigint, message text)
language sql stable
begin atomic
  select 'unsealed', r.kind, r.row_id,
    format('%s %s is neither sealed nor queued: it was added around the triggers, or its seal was removed.',
      r.kind, r.row_id)
  from gateledger_private.sealable_rows r
  where not exists (select from gateledger_private.seals s where s.kind = r.kind and s.row_id = r.row_id)
    and not exists (select from gateledger_private.seal_queue q where q.kind = r.kind and q.row_id = r.row_id)
  union all
  select 'removed', q.kind, q.row_id, format('%s %s was removed before it was sealed.', q.kind, q.row_id)
  from gateledger_private.seal_queue q
  where (select r.row_id from gateledger_private.sealable_rows r where r.kind = q.kind and r.row_id = q.row_id) is null
  order by 2, 3;
end;

comment on function gateledger_private.unsealed_findings is
  'Rows that the log does not know, and queued rows that are gone.';
