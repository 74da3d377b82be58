create or replace function gateledger_private.path_regex(place text, pattern text)
returns text
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  v_regex text;
begin
  if pattern ~ '[~\\[:cntrl:]]|(^|/)\.\.(/|$)' then
    perform gateledger_private.policy_fault(place,
      format('the path %s has ~, .. or a backslash', gateledger_private.quoted(pattern)),
      'Write it out with slashes, as in /home/*/.ssh/** or **/.ssh/**.');
  elsif pattern ~ '\?|\{.*,.*\}|\[([!^]|\w-\w)|^\$' then
    perform gateledger_private.policy_fault(place,
      format('the path %s has a variable, or a glob other than * and **', gateledger_private.quoted(pattern)),
      'It would be read as text. Give each path a pattern of its own, or use *.');
  elsif pattern ~ './$' then
    perform gateledger_private.policy_fault(place,
      format('the path %s ends in a slash', gateledger_private.quoted(pattern)),
      'Add ** for the folder and all that is in it, or drop the slash for the folder alone.');
  end if;

  -- Each segment brings its own slash, so that /srv/** matches /srv, and /srv/**/a matches /srv/a.
  select coalesce(string_agg(
    case segment
      when '**' then '(?:/[^\n]*)?'
      else '/' || replace(replace(regexp_replace(segment, '[][(){}.+?^$|]', '\\\&', 'g'),
        '**', '[^\n]{0,}'), '*', '[^/\n\u0001]*')
    end, '' order by n), '')
  into v_regex
  from string_to_table(regexp_replace(pattern, '^\*\*(?=[^/])', '**/*'), '/') with ordinality s (segment, n)
  where segment not in ('', '.');
  return v_regex;
end
$$;

comment on function gateledger_private.path_regex is 'Checks a path''s pattern, and gives it as a regex.';

create or replace function gateledger_private.compile_path(
  place text, written jsonb, condition gateledger_private.condition
)
returns gateledger_private.condition
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  v_value text;
  v_regex text;
  v_absolute text[];
  v_relative text[];
begin
  for v_value in select jsonb_array_elements_text(written -> 'values') loop
    v_regex := gateledger_private.path_regex(place, v_value);
    if v_value ~ '^(/|\*\*)' then
      v_absolute := v_absolute || v_regex;
    elsif written ? 'relative_to' then
      v_relative := v_relative || v_regex;
    else
      perform gateledger_private.policy_fault(place,
        format('the path %s is relative', gateledger_private.quoted(v_value)),
        'Start it with / or **/, or name the payload key that holds its folder in relative_to.');
    end if;
  end loop;

  v_regex := array_to_string(v_absolute || v_relative, '|');
  perform regexp_like('', v_regex);
  condition.pattern := '^(' || array_to_string(v_absolute, '|') || ')$';
  condition.relative_pattern := '^(' || array_to_string(v_relative, '|') || ')$';
  condition.texts := case when written ? 'relative_to' then array[written ->> 'relative_to'] end;
  condition.folder_steps := array_replace(gateledger_private.key_steps(place, written ->> 'relative_to'), null, '*');
  return condition;
exception when invalid_regular_expression then
  perform gateledger_private.policy_fault(place, 'there are too many paths', 'Share them among several rules.');
  return null;
end
$$;

comment on function gateledger_private.compile_path is 'Checks the patterns, and gives them as regexes.';

create or replace function gateledger_private.resolved_path(value jsonb, folder text)
returns text
language plpgsql immutable
set standard_conforming_strings = on
as $$
declare
  v_path text := value #>> '{}';
  v_segments text[] := '{}'::text[];
  v_depth integer := 0;
  v_segment text;
begin
  -- A tool may expand ~ or $HOME, trim spaces, or read a backslash, a drive or a scheme in a way of its own.
  if jsonb_typeof(value) is distinct from 'string' or length(v_path) not between 1 and 4096
    or v_path collate "C" ~ '[~\\[:cntrl:]]|^[$\s]|\s$|^\w+:' or (v_path not like '/%' and folder is null)
  then
    return null;
  end if;

  foreach v_segment in array string_to_array(concat(case when v_path not like '/%' then folder end, '/', v_path), '/')
  loop
    if v_segment = '..' then
      v_depth := greatest(v_depth - 1, 0);
    elsif v_segment not in ('', '.') then
      v_depth := v_depth + 1;
      v_segments[v_depth] := '/' || v_segment;
    end if;
  end loop;
  return array_to_string(v_segments[:v_depth], '');
end
$$;

comment on function gateledger_private.resolved_path is
  'A path from the root, which is blank, with no ".", ".." or spare slash. Null when it is in doubt.';

create or replace function gateledger_private.path_holds(
  condition gateledger_private.condition, value jsonb, call gateledger_private.policy_call
)
returns boolean
language plpgsql stable
as $$
declare
  v_folders jsonb[];
  v_folder text;
  v_path text collate "C";
  v_inside text collate "C";
  v_holds boolean;
begin
  if condition.folder_steps is not null then
    v_folders := gateledger_private.key_values(call.payload, condition.folder_steps, true);
    if cardinality(v_folders) = 1 then
      v_folder := gateledger_private.resolved_path(v_folders[1], null);
    end if;
  end if;

  v_path := gateledger_private.resolved_path(value, v_folder);
  v_holds := condition.pattern is not null and v_path ~ condition.pattern;
  if condition.relative_pattern is not null then
    v_inside := substr(v_path, length(v_folder) + 1);
    v_holds := v_holds or (starts_with(v_path || '/', v_folder || '/') and v_inside ~ condition.relative_pattern);
  end if;

  -- On a disk that ignores letter case, /ETC is /etc. So what a rule is there to catch is in doubt in any case.
  if not v_holds and not condition.permits and (
    v_path collate "und-x-icu" ~* condition.pattern
    or starts_with(gateledger_private.fold(v_path || '/'), gateledger_private.fold(v_folder || '/'))
      and v_inside collate "und-x-icu" ~* condition.relative_pattern
  ) then
    return null;
  end if;
  return v_holds;
end
$$;

comment on function gateledger_private.path_holds is 'Whether a path, once resolved, matches one of the patterns.';
