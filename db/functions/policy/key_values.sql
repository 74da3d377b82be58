create or replace function gateledger_private.key_values(payload jsonb, steps text[], check_case boolean)
returns jsonb[]
language plpgsql immutable
as $$
declare
  v_values jsonb[] := array[payload];
  v_found jsonb[];
  v_step text;
  v_value jsonb;
begin
  foreach v_step in array steps loop
    v_found := '{}';
    foreach v_value in array v_values loop
      if v_value is null then
        v_found := v_found || v_value;
      elsif v_step is not null and jsonb_typeof(v_value) = 'object' then
        v_found := v_found || (v_value -> v_step);
        if check_case then
          v_found := v_found || array(
            select 'null'::jsonb from jsonb_object_keys(v_value) other
            -- Through capitals, as some JSON readers compare: they take a long s for an s.
            where other <> v_step and gateledger_private.fold(upper(other collate "und-x-icu"))
              = gateledger_private.fold(upper(v_step collate "und-x-icu"))
            limit 1);
        end if;
      elsif jsonb_typeof(v_value) <> 'array' or v_step !~ '^[0-9]+$' then
        -- Something of another shape in the way is not the same as an absent key.
        v_found := v_found || 'null'::jsonb;
      elsif v_step is not null then
        v_found := v_found || (v_value #> array[v_step]);
      elsif v_value = '[]' then
        v_found := v_found || null::jsonb;
      elsif cardinality(v_found) + jsonb_array_length(v_value) > 1000 then
        return array['null'::jsonb];
      else
        v_found := v_found || array(select jsonb_array_elements(v_value));
      end if;
    end loop;
    v_values := v_found;
  end loop;
  return v_values;
end
$$;

comment on function gateledger_private.key_values is
  'The values at a key: one, or one for each member of its lists, of which there may be 1,000. An SQL null is an
  absent key. A JSON null, which no condition can read, also stands for whatever else is in doubt.';
