create or replace function gateledger_private.shape(value jsonb, depth integer default 0)
returns jsonb
language plpgsql immutable
set standard_conforming_strings = on
as $$
declare
  v_type text := jsonb_typeof(value);
  v_text text;
  v_children jsonb;
  v_brief boolean;
  v_scalars boolean;
begin
  if v_type not in ('object', 'array') then
    v_text := value #>> '{}';
    if gateledger_private.trimmed(v_text) is null then
      return jsonb_build_object('shape', 'blank', 'text', value::text, 'brief', true);
    end if;
    v_type := case
      when v_type <> 'string' then v_type
      when v_text ~* '^https?://[^\s"<>\\]+$' then 'url'
      when length(v_text) > 120 or v_text ~ '[\n\r]' then 'paragraph'
      else 'short_text'
    end;
    return jsonb_build_object('shape', v_type, 'text', v_text, 'brief', v_type <> 'paragraph');
  end if;

  if value in ('{}', '[]') then
    return jsonb_build_object('shape', 'blank', 'text', value::text, 'brief', true);
  elsif depth > 4 or (depth > 0 and 200 < case v_type
    when 'array' then jsonb_array_length(value) else (select count(*) from jsonb_object_keys(value))
  end) then
    return jsonb_build_object('shape', 'json', 'text', gateledger_private.pretty_json(value), 'brief', false);
  end if;

  select
    jsonb_agg(child || jsonb_build_object('key', member.key) order by member.n),
    bool_and((child -> 'brief')::boolean),
    bool_and(jsonb_typeof(member.item) not in ('object', 'array'))
  into v_children, v_brief, v_scalars
  from (
    select * from jsonb_each(case v_type when 'object' then value end) with ordinality
    union all
    select null, * from jsonb_array_elements(case v_type when 'array' then value end) with ordinality
  ) member (key, item, n)
  cross join unnest(array[gateledger_private.shape(member.item, depth + 1)]) child;

  return jsonb_build_object('children', v_children, 'brief', v_brief,
    'shape', case when v_type = 'object' then 'object' when v_scalars then 'scalar_list' else 'object_list' end);
end
$$;

comment on function gateledger_private.shape is
  'A value as a tree that says how to draw each part, by shape and never by name. It is brief when it holds no paragraph or JSON.';
