create or replace function gateledger_private.has_scope(scopes text[], scope text)
returns boolean
language sql immutable parallel safe
return coalesce(scope = any (scopes) or (scope = 'read' and scopes && '{record,audit}'), false);

comment on function gateledger_private.has_scope is 'Scopes follow the roles: whoever records or audits may also read.';
