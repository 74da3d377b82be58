create or replace function gateledger_private.scrub(
  value jsonb, out kept jsonb, out dropped text[], out dropped_blanks text[]
)
language plpgsql stable strict parallel safe
set standard_conforming_strings = on
as $$
declare
  v_token text;
  v_kept text[] := array[]::text[];
  -- For each open container: its path, and the place reached in it, which is null in an object.
  v_depth integer := 0;
  v_paths text[];
  v_places integer[];
  v_key text;
  -- While a forged member is passed over: its path, and the tokens of its value so far.
  v_forged text;
  v_forged_depth integer;
  v_forged_value text[];
begin
  kept := value;
  dropped := array[]::text[];
  dropped_blanks := array[]::text[];
  if not gateledger_private.holds_feedback_key(value) then
    return;
  end if;

  -- One pass over the printed value. Recursion would copy each part once for every level above it.
  for v_token in
    select (regexp_matches(gateledger_private.masked_json(value) collate "C", '"[^"]*":?|[][{},]|[^][{}," ]+', 'g'))[1]
  loop
    if v_forged is not null then
      if v_forged_depth > 0 or v_token not in (',', '}') then
        v_forged_depth := v_forged_depth + (v_token in ('{', '['))::integer - (v_token in ('}', ']'))::integer;
        v_forged_value := array_append(v_forged_value, v_token);
        continue;
      end if;
      if cardinality(dropped) < 1000 then
        dropped := array_append(dropped, v_forged);
        if array_to_string(v_forged_value, '') in ('[]', '{}', '""', 'null') then
          dropped_blanks := array_append(dropped_blanks, v_forged);
        end if;
      end if;
      v_forged := null;
    end if;

    if v_token in ('{', '[') then
      v_paths[v_depth + 1] := left(case
        when v_depth = 0 then ''
        when v_places[v_depth] is null then gateledger_private.member_path(v_paths[v_depth], v_key)
        else format('%s[%s]', v_paths[v_depth], v_places[v_depth])
      end, 501);
      v_depth := v_depth + 1;
      v_places[v_depth] := case v_token when '[' then 0 end;
    elsif v_token in ('}', ']') then
      v_depth := v_depth - 1;
    elsif v_token = ',' then
      -- An object's commas are written with its keys, so that a dropped member leaves none behind.
      continue when v_places[v_depth] is null;
      v_places[v_depth] := v_places[v_depth] + 1;
    elsif right(v_token, 1) = ':' then
      v_key := left(v_token, -1)::jsonb #>> '{}';
      if gateledger_private.is_feedback_key(v_key) then
        v_forged := gateledger_private.clip(gateledger_private.member_path(v_paths[v_depth], v_key), 500);
        v_forged_depth := 0;
        v_forged_value := array[]::text[];
        continue;
      elsif v_kept[cardinality(v_kept)] <> '{' then
        v_token := ',' || v_token;
      end if;
    end if;
    v_kept := array_append(v_kept, v_token);
  end loop;

  kept := array_to_string(v_kept, '')::jsonb;
end
$$;

comment on function gateledger_private.scrub is
  'A value without its forged human_feedback keys, at any depth; the paths of the first 1,000, cut at 500 characters;
  and those of the paths that held nothing.';
