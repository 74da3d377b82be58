-- Only a person writes a note, so whatever looks like one is taken out of an entry.

create or replace function gateledger_private.is_feedback_key(key text)
returns boolean
language plpgsql immutable strict parallel safe
set standard_conforming_strings = on
as $$
declare
  -- Some invisible characters count as letters, so they become spaces first.
  v_key text := regexp_replace(key, gateledger_private.invisible_pattern(), ' ', 'g');
begin
  -- normalize() takes quadratic time on a run of combining marks, so long runs are broken up with U+034F, as
  -- Unicode's stream-safe format does. That is no letter, and is stripped again.
  v_key := normalize(regexp_replace(v_key, '[^ -~]{30}', U&'\\&\034F', 'g'), nfkc);
  return regexp_replace(lower(v_key collate "und-x-icu"), '[^[:alnum:]]+', '', 'g') = 'humanfeedback';
end
$$;

comment on function gateledger_private.is_feedback_key is
  'Whether a key reads as human_feedback, however it is dressed.';

create or replace function gateledger_private.masked_json(value jsonb)
returns text
language sql immutable parallel safe
return replace(replace(value::text, '\\', '\u005c'), '\"', '\u0022');

comment on function gateledger_private.masked_json is
  'A value as JSON text in which every quotation mark opens or closes a string.';

create or replace function gateledger_private.holds_feedback_key(value jsonb)
returns boolean
language plpgsql immutable strict parallel safe
set standard_conforming_strings = on
as $$
begin
  -- A JSON path is the quickest way to the keys, but copies each object once for every level above it. So it reads
  -- only an entry of ordinary size and depth. #> undoes any compression.
  if pg_column_size(value #> '{}') <= 65536 and not value @? 'strict $.**{7}' then
    -- A key in plain ASCII has to spell "fee", which spares nearly every key the costly test.
    return exists (
      select from jsonb_array_elements_text(jsonb_path_query_array(value,
        'strict $.** ? (@.type() == "object").keyvalue().key '
        '? (@ like_regex "[^ -~]|[fF][^a-zA-Z0-9]*[eE][^a-zA-Z0-9]*[eE]")')) key
      where gateledger_private.is_feedback_key(key)
    );
  end if;

  -- In the printed value, a key is the text between a quotation mark and the next '": '.
  return exists (
    select
    from (
      select split_part(unnest(string_to_array(gateledger_private.masked_json(value) collate "C", '": ')), '"', -1)
    ) printed (key)
    where case
      when key ~ '[^ -~]|\\|[fF][^a-zA-Z0-9]*[eE][^a-zA-Z0-9]*[eE]'
      then gateledger_private.is_feedback_key(('"' || key || '"')::jsonb #>> '{}')
    end
  );
end
$$;

comment on function gateledger_private.holds_feedback_key is 'Whether scrub would drop anything from this value.';

create or replace function gateledger_private.member_path(parent text, key text)
returns text
language sql stable parallel safe
return case
  when key collate "C" !~ '^[A-Za-z0-9_ -]+$' then parent || '[' || to_json(key)::text || ']'
  when parent = '' then key
  else parent || '.' || key
end;

comment on function gateledger_private.member_path is 'The path of an object''s member, as in a.b or a["x.y"].';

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
