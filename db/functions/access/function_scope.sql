create or replace function gateledger_private.function_scope(function oid)
returns text
language sql stable parallel safe
return case
  when has_function_privilege('gateledger_reader', function, 'execute') then 'read'
  when has_function_privilege('gateledger_recorder', function, 'execute') then 'record'
  when has_function_privilege('gateledger_requester', function, 'execute') then 'request'
  when has_function_privilege(to_regrole('gateledger_auditor')::oid, function, 'execute') then 'audit'
end;

comment on function gateledger_private.function_scope is
  'The scope that a key needs for a function, read off its grants. Null means that no key may call it.';
