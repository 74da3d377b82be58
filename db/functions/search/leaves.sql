create or replace function gateledger_private.leaves(document jsonb)
returns table (path text[], value jsonb)
language sql immutable strict parallel safe
begin atomic
  with recursive node (path, value) as (
    select array[]::text[], document
    union all
    select node.path || child.key, child.value
    from node, lateral (
      select * from jsonb_each(case jsonb_typeof(node.value) when 'object' then node.value end)
      union all
      select (n - 1)::text, item
      from jsonb_array_elements(case jsonb_typeof(node.value) when 'array' then node.value end)
        with ordinality items (item, n)
    ) child (key, value)
  )
  select * from node where jsonb_typeof(node.value) not in ('object', 'array');
end;

comment on function gateledger_private.leaves is 'Every scalar of a document with its path, the shallowest first.';
