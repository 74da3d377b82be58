-- The conditions on what a call's steps read, write, or touch in either way.
--
-- A path has up to three names: from the root of the file system, from the project's root, and from a home folder.
-- Paths are kept as one text, so that one match judges them all. Each starts with a letter for its kind (p is a path,
-- g a glob and s a search), has each name between line breaks, and ends with the control character RS. A glob's ** is
-- SOH there, which a pattern's single * does not match.

create or replace function gateledger_private.path_names(kind text, paths text[], root text, home text)
returns text
language plpgsql immutable
as $$
declare
  v_names text := '';
  v_path text;
  v_home text;
begin
  foreach v_path in array coalesce(paths, '{}') loop
    v_home := case
      when starts_with(v_path || '/', home || '/') then home
      when v_path like any ('{/home/%,/Users/%}') then concat_ws('/', '', split_part(v_path, '/', 2),
        split_part(v_path, '/', 3))
      when starts_with(v_path || '/', '/root/') then '/root'
    end;
    v_names := concat(v_names, kind, E'\n', v_path, E'\n',
      case
        when starts_with(v_path || '/', root || '/') then '.'
        -- Some disks take this for the project too. Only a rule that stops does.
        when starts_with(lower(v_path collate "und-x-icu") || '/', lower(root collate "und-x-icu") || '/') then '?'
      end || substr(v_path, length(root) + 1) || E'\n',
      '~' || substr(v_path, length(v_home) + 1) || E'\n',
      E'\x1e');
  end loop;
  return replace(v_names, '**', E'\x01');
end
$$;

comment on function gateledger_private.path_names is 'Resolved paths of one kind, with all of their names.';

create or replace function gateledger_private.in_one_case(path text)
returns text
language sql immutable
return case when octet_length(path) = length(path) then lower(path collate "C")
  -- Through capitals, as some disks compare: they take a long s for an s.
  else gateledger_private.fold(upper(path collate "und-x-icu")) collate "C"
end;

comment on function gateledger_private.in_one_case is 'A path as a disk that ignores letter case compares it.';

create or replace function gateledger_private.compile_reads_writes(
  place text, written jsonb, condition gateledger_private.condition
)
returns gateledger_private.condition
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  v_value text;
  v_regexes text[];
begin
  for v_value in select jsonb_array_elements_text(written -> 'values') loop
    if v_value !~ '^(/|\*\*|[.~](/|$))' then
      perform gateledger_private.policy_fault(place,
        format('the path %s does not say where it starts', gateledger_private.quoted(v_value)),
        'Start it with ./ for the project, ~/ for a home folder, **/ for anywhere, or /.');
    end if;
    -- On some disks .ENV is .env, so a rule that stops ignores letter case.
    v_value := case when condition.permits then v_value else gateledger_private.fold(v_value) end;
    v_regexes := v_regexes || concat(
      case left(v_value, 1) when '~' then '~' when '.' then case when condition.permits then '[.]' else '[.?]' end end,
      gateledger_private.path_regex(place, regexp_replace(v_value, '^[.~]$|^~', '.')));
    condition.texts := condition.texts || v_value;
    if v_value not like '**%' then
      condition.heads := condition.heads || split_part(v_value, '*', 1);
    end if;
    -- Whatever the regex matches holds the pattern's plain text, which LIKE finds much sooner.
    condition.path_likes := condition.path_likes || convert_to(gateledger_private.star_like(
      '*' || regexp_replace(v_value, '^[.](?=/|$)|/*\*\*/*|//+|/[.](?=/|$)', '*', 'g') || '*'), 'UTF8');
  end loop;

  condition.pattern := format(
    case when condition.permits then '^(?:[^\u001E]*\n(?:%s)\n[^\u001E]*\u001E)*$' else '\n(?:%s)\n' end,
    array_to_string(v_regexes, '|'));
  perform regexp_like('', condition.pattern);
  return condition;
exception when invalid_regular_expression then
  perform gateledger_private.policy_fault(place, 'there are too many paths', 'Share them among several rules.');
  return null;
end
$$;

comment on function gateledger_private.compile_reads_writes is 'Checks the patterns, and gives them as one regex.';

create or replace function gateledger_private.may_reach(
  condition gateledger_private.condition, names text, call gateledger_private.policy_call
)
returns boolean
language plpgsql stable
as $$
declare
  v_heads text := concat(E'\n', array_to_string(condition.heads, E'\n'));
  v_root text := gateledger_private.in_one_case(call.root);
  v_home text := gateledger_private.in_one_case(call.home);
  v_path text;
  v_names text[];
  v_name text;
  v_head text;
begin
  foreach v_path in array string_to_array(replace(names, E'\x01', '*'), E'\n\x1e') loop
    continue when left(v_path, 1) not in ('g', 's');
    v_names := string_to_array(substr(v_path, 3), E'\n');
    -- A glob that starts above the project, or above a home folder, may reach all that is in it.
    v_head := split_part(v_names[1], '*', 1);
    v_names := v_names || case when starts_with(v_root, v_head) then '{./*}'::text[] end
      || case when starts_with(v_home, v_head) or v_head in ('/', '/home/', '/users/') then '{~/*}'::text[] end;

    foreach v_name in array v_names loop
      -- A search, or a glob of source files, finds no secret that it does not name. It does reach a folder below it.
      v_head := split_part(v_name, '*', 1);
      continue when v_path like 's%' and (v_head ^@ any (condition.heads)) is not true
        and strpos(v_heads, E'\n' || v_head) = 0;
      if exists (
        select from unnest(condition.texts) pattern
        where (v_path like 'g%' or pattern not like '**%') and gateledger_private.names_overlap(v_name, pattern)
      ) then
        return true;
      end if;
    end loop;
  end loop;
  return false;
end
$$;

comment on function gateledger_private.may_reach is 'Whether some glob or search could come to a path of a pattern.';

create or replace function gateledger_private.reads_writes_holds(
  condition gateledger_private.condition, call gateledger_private.policy_call
)
returns boolean
language plpgsql stable
as $$
declare
  v_names text collate "C" := case condition.type
    when 'reads' then call.reads when 'writes' then call.writes else call.reads || call.writes
  end;
  v_step gateledger_private.step;
begin
  -- An allow rule is asked about one step. It vouches only for one whose paths are all that it does.
  if condition.permits and condition.needs_every then
    v_step := call.steps[call.focus];
    if v_step.doubt is not null then
      return null;
    end if;
    v_names := call.step_reads[call.focus] || call.step_writes[call.focus];
    return v_step.is_plain and v_names ~ condition.pattern
      and (condition.type = 'touches' or (condition.type = 'writes') = (call.step_writes[call.focus] <> ''));
  elsif condition.permits then
    return v_names ~ condition.pattern and case when call.doubt is null then true end;
  end if;

  if v_names <> '' then
    v_names := gateledger_private.in_one_case(v_names);
    if convert_to(v_names, 'UTF8') like any (condition.path_likes) and v_names ~ condition.pattern then
      return true;
    elsif call.has_globs and gateledger_private.may_reach(condition, v_names, call) then
      return null;
    elsif call.root is null and concat(E'\n', array_to_string(condition.heads, E'\n')) like E'%\n.%' then
      -- With no project, nobody can tell what ./ was meant to be.
      return null;
    end if;
  end if;
  return case when call.doubt is null then false end;
end
$$;

comment on function gateledger_private.reads_writes_holds is
  'Where a match permits, whether every path matches. Otherwise whether one does, or null when one could.';
