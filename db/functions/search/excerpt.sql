create or replace function gateledger_private.excerpt(entry jsonb, query text)
returns jsonb
language plpgsql stable strict
as $$
declare
  v_spellings text[] := gateledger_private.query_spellings(query);
  v_part jsonb := entry;
  v_path text[];
  v_child record;
  v_text text;
  v_at integer;
  v_length integer;
begin
  -- Down to the value that holds it. Each level reads the part again, so a deeper match is shown as JSON.
  for level in 1 .. 6 loop
    select * into v_child
    from (
      select * from jsonb_each(case jsonb_typeof(v_part) when 'object' then v_part end)
      union all
      select (n - 1)::text, item
      from jsonb_array_elements(case jsonb_typeof(v_part) when 'array' then v_part end) with ordinality items (item, n)
    ) child
    where strpos(gateledger_private.fold(child.value #>> '{}'), v_spellings[1]) > 0
      or (v_spellings[2] is not null and strpos(gateledger_private.fold(child.value #>> '{}'), v_spellings[2]) > 0)
    limit 1;
    exit when not found;
    v_path := v_path || v_child.key;
    v_part := v_child.value;
    exit when jsonb_typeof(v_part) not in ('object', 'array');
  end loop;

  -- When no value holds it, the match is in a key or runs across JSON's own punctuation.
  v_text := v_part #>> '{}';
  select place, length(spelling) into v_at, v_length
  from unnest(v_spellings) spelling, strpos(gateledger_private.fold(v_text), spelling) place
  where place > 0 limit 1;

  return case when found then jsonb_build_object(
    'field', gateledger_private.clip(array_to_string(v_path, '.'), 80),
    'before', reverse(gateledger_private.clip(reverse(right(left(v_text, v_at - 1), 61)), 60)),
    'match', gateledger_private.clip(substr(v_text, v_at, v_length), 200),
    'after', gateledger_private.clip(substr(v_text, v_at + v_length, 101), 100)
  ) end;
end
$$;

comment on function gateledger_private.excerpt is
  'Where an entry matches a search: the field, and the match with the text around it.';
