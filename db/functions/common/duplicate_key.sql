create or replace function gateledger_private.duplicate_key(document json)
returns text
language plpgsql immutable strict parallel safe
as $$
begin
  return (
    with recursive containers (value) as (
      select document
      union all
      select child.value
      from containers, lateral (
        select e.value from json_each(case json_typeof(containers.value) when 'object' then containers.value end) e
        union all
        select json_array_elements(case json_typeof(containers.value) when 'array' then containers.value end)
      ) child
      where json_typeof(child.value) in ('object', 'array')
    )
    select repeated.key
    from containers, lateral (
      select key from json_object_keys(case json_typeof(value) when 'object' then value end) key
      group by key having count(*) > 1
    ) repeated
    limit 1
  );
end
$$;

comment on function gateledger_private.duplicate_key is 'A key that some object holds twice, which jsonb would hide.';
