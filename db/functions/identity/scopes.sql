-- A key's scope stands for a role, so the grants say what each scope may do.

create or replace function gateledger_private.function_scope(function oid)
returns text
language sql stable parallel safe
return case
  when has_function_privilege('gateledger_reader', function, 'execute') then 'read'
  when has_function_privilege('gateledger_recorder', function, 'execute') then 'record'
  when has_function_privilege('gateledger_requester', function, 'execute') then 'request'
  when has_function_privilege('gateledger_auditor', function, 'execute') then 'audit'
end;

comment on function gateledger_private.function_scope is
  'The scope that a key needs for a function, read off its grants. Null means that no key may call it.';

create or replace function gateledger_private.scope_reads(scope text, view oid)
returns boolean
language sql stable parallel safe
return coalesce(has_table_privilege(case scope
  when 'read' then 'gateledger_reader'
  when 'record' then 'gateledger_recorder'
  when 'request' then 'gateledger_requester'
  when 'audit' then 'gateledger_auditor'
end, view, 'select'), false);

comment on function gateledger_private.scope_reads is
  'Whether a key with this scope may read a view: it may if the scope''s role may.';

create or replace function gateledger_private.view_scopes(view oid)
returns text[]
language sql stable parallel safe
return array(
  select scope from unnest('{read,record,request,audit}'::text[]) scope
  where gateledger_private.scope_reads(scope, view)
);

comment on function gateledger_private.view_scopes is 'The scopes that open a view, read off its grants.';
