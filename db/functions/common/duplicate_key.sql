create or replace function gateledger_private.duplicate_key(source text, parsed jsonb)
returns text
language plpgsql immutable strict parallel safe
set standard_conforming_strings = on
as $$
declare
  v_source text := source;
  v_printed text := parsed;
begin
  -- Parsing keeps every colon, in strings and between them, unless it drops a member. So counting them is enough
  -- to tell, once those that were written as escapes are spelled out.
  if strpos(source, '\u003') > 0 then
    v_source := replace(replace(replace(source, '\\', ''), '\u003a', ':'), '\u003A', ':');
  end if;
  if octet_length(v_source) - octet_length(replace(v_source, ':', ''))
    = octet_length(v_printed) - octet_length(replace(v_printed, ':', ''))
  then
    return null;
  end if;

  -- One pass over the strings and braces. A key belongs to the latest object that was opened at its depth.
  return (
    with tokens as (
      select n, hit[1] collate "C" as token,
        sum(case hit[1] when '{' then 1 when '}' then -1 else 0 end) over (order by n) as depth
      from regexp_matches(source, '"(?:[^"\\]|\\.)*"\s*:?|[{}]', 'g') with ordinality t (hit, n)
    ), placed as (
      select token, max(n) filter (where token = '{') over (partition by depth order by n) as object
      from tokens where token = '{' or token like '%:'
    )
    select left(token, -1)::jsonb #>> '{}' from placed where token <> '{'
    group by object, 1 having count(*) > 1
    limit 1
  );
end
$$;

comment on function gateledger_private.duplicate_key is
  'A key that some object of the JSON text holds twice, which its parsed form hides.';
