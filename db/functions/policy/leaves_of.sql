create or replace function gateledger_private.leaves_of(condition jsonb)
returns setof jsonb
language sql immutable
begin atomic
  select jsonb_array_elements(jsonb_path_query_array(condition, 'strict $.** ? (exists (@.type))'));
end;

comment on function gateledger_private.leaves_of is 'The conditions with a type, at any depth of a compiled one.';
