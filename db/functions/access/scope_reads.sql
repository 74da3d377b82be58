create or replace function gateledger_private.scope_reads(scope text, view oid)
returns boolean
language sql stable parallel safe
return coalesce(has_table_privilege(to_regrole(case scope
  when 'read' then 'gateledger_reader'
  when 'record' then 'gateledger_recorder'
  when 'request' then 'gateledger_requester'
  when 'audit' then 'gateledger_auditor'
end)::oid, view, 'select'), false);

comment on function gateledger_private.scope_reads is
  'Whether a key with this scope may read a view: it may if the scope''s role may.';
