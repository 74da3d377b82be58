create or replace function gateledger_private.view_scopes(view oid)
returns text[]
language sql stable parallel safe
return array(
  select scope from unnest('{read,record,request,audit}'::text[]) scope
  where gateledger_private.scope_reads(scope, view)
);

comment on function gateledger_private.view_scopes is 'The scopes that open a view, read off its grants.';
