-- From a word to the paths that it stands for.

create or replace function gateledger_private.real_path(path text, site gateledger_private.site)
returns text
language plpgsql immutable
as $$
declare
  v_path text := case
    when path like '/%' then path
    when path = '.' then site.folder
    when path = '~' or path like '~/%' then site.home || substr(path, 2)
    when path not like '~%' then site.folder || '/' || path
  end;
  v_real text;
  v_segment text;
begin
  if v_path is null or length(v_path) > 1024 or site.links = 'null' then
    return null;
  elsif site.links is null and not v_path || '/' like any ('{%//%,%/./%,%/../%}') then
    return v_path;
  end if;

  v_real := '';
  foreach v_segment in array string_to_array(v_path, '/') loop
    if v_segment = '..' then
      v_real := left(v_real, -length(split_part(v_real, '/', -1)) - 1);
    elsif v_segment not in ('', '.') then
      v_real := v_real || '/' || v_segment;
      if site.links ? v_real then
        v_real := rtrim(site.links ->> v_real, '/');
        if v_real is null or length(v_real) > 1024 or v_real || '/' not like '/%' then
          return null;
        end if;
      end if;
    end if;
  end loop;
  return v_real;
end
$$;

comment on function gateledger_private.real_path is
  'Where a path leads, through ~, ".." and links. Null when that is not known, or it has over 1,024 characters.';

create or replace function gateledger_private.real_glob(word text, site gateledger_private.site)
returns text
language plpgsql immutable
as $$
declare
  v_folder text := coalesce(substring(word from E'^[^\x1a]*/'), '');
  v_glob text := gateledger_private.real_path(coalesce(nullif(v_folder, ''), '.'), site);
  v_segment text;
begin
  -- zsh's *** follows links.
  if word like any (array[E'%\x1a{%', E'%\x1a}%', E'%\x1a*\x1a*\x1a*%', E'~\x1a%']) or length(word) > 1024 then
    return null;
  end if;

  foreach v_segment in array string_to_array(substr(word, length(v_folder) + 1), '/') loop
    continue when v_segment in ('', '.');
    v_segment := case v_segment when E'\x1a*\x1a*' then '**' else regexp_replace(v_segment, E'\x1a(.*\x1a)?.', '*') end;
    if v_segment in ('..', '.*', '..*', '.*.') then
      return null;  -- Each of these can be the folder above.
    end if;
    v_glob := v_glob || '/' || v_segment;
  end loop;

  if site.links <> 'null' and exists (
    select from jsonb_object_keys(site.links) link where starts_with(link, split_part(v_glob, '*', 1))
  ) then
    return null;
  end if;
  return v_glob;
end
$$;

comment on function gateledger_private.real_glob is
  'A word with globs, widened to one * in a segment. Null if it has braces, or could match a link or "..".';

create or replace function gateledger_private.names_matching(glob text)
returns text[]
language sql immutable
return array(
  select case
    when whole ~ '[][{}\\,\s]|^[!^=]|/$|^$' or length(glob) > 256 then '*'
    when gateledger_private.is_source_file(name) then regexp_replace(name, '[*?]+', '*', 'g')
    else regexp_replace(name, '.*[*?]', '*')  -- For BSD's grep, a*v matches a/.env.
  end
  from regexp_match(left(glob, 257), '^([^{}]*)[{]([^{}]+)[}]([^{}]*)$') braces,
    unnest(coalesce(string_to_array(braces[2], ','), array[glob])) choice,
    concat(braces[1], choice, braces[3]) whole,
    split_part(whole, '/', -1) name
);

comment on function gateledger_private.names_matching is
  'The names of the files that a search''s glob could choose. Programs differ over odd globs, so one stands for all.';

create or replace function gateledger_private.path_count(step gateledger_private.step)
returns integer
language sql immutable
return coalesce(cardinality((step).reads), 0) + coalesce(cardinality((step).globs), 0)
  + coalesce(cardinality((step).searches), 0) + coalesce(cardinality((step).writes), 0);

comment on function gateledger_private.path_count is 'How many paths and globs a step has.';

create or replace function gateledger_private.ignores_nothing(path text, site gateledger_private.site)
returns boolean
language sql immutable
return (site).repositories is not null and not (path || '/') ^@ any ((site).repositories);

comment on function gateledger_private.ignores_nothing is 'Whether a path is known to be in no git repository.';

create or replace function gateledger_private.with_path(
  step gateledger_private.step, word text, site gateledger_private.site, reach text, names text[] default null
)
returns gateledger_private.step
language plpgsql immutable
as $$
declare
  v_is_glob boolean := strpos(word, E'\x1a') > 0;
  v_path text;
  v_name text;
  v_is_folder boolean;
begin
  if gateledger_private.path_count(step) > 256 then
    return step;  -- The whole call is past its limit.
  end if;

  -- zsh turns =git into that program's path, and can read ^a as all files but a.
  if word like any ('{=_%,^%}') then
    v_path := null;
  elsif v_is_glob then
    v_path := gateledger_private.real_glob(word, site);
  else
    v_path := gateledger_private.real_path(word, site);
  end if;

  if v_path is null then
    step.doubt := coalesce(step.doubt, 'it is not known where a path leads');
    return step;
  elsif reach = 'write' then
    step.writes := step.writes || v_path;
  elsif not v_is_glob then
    step.reads := step.reads || v_path;
  elsif reach in ('names', 'tree') or gateledger_private.is_source_file(v_path) then
    step.searches := step.searches || v_path;
  else
    step.globs := step.globs || v_path;
  end if;

  -- A link called .env says what it leads to, whatever that is called.
  if site.links is not null and not v_is_glob then
    v_name := split_part(word, '/', -1);
    if v_name not in ('', '.', '..', '~', split_part(v_path, '/', -1)) then
      v_name := gateledger_private.real_path(left(word, -length(v_name)) || '.', site) || '/' || v_name;
      step.writes := case when reach = 'write' then step.writes || v_name else step.writes end;
      step.reads := case when reach = 'write' then step.reads else step.reads || v_name end;
    end if;
  end if;

  if reach in ('files', 'names', 'write') then
    return step;
  end if;

  -- A project may well be called discord.py.
  v_is_folder := split_part(word, '/', -1) in ('', '.', '..')
    or starts_with(site.folder || '/', v_path || '/') or starts_with(site.root || '/', v_path || '/');
  if reach in ('shallow', 'compared') then
    if v_is_folder or (reach = 'compared' or gateledger_private.ignores_nothing(v_path, site))
      and not gateledger_private.is_file_name(v_path)
    then
      step.globs := step.globs || (v_path || '/*');
    elsif not gateledger_private.is_source_file(v_path) then
      step.searches := step.searches || (v_path || '/*');
    end if;
  elsif reach = 'tree'
    or (names is null and reach = 'unignored' and not gateledger_private.ignores_nothing(v_path, site))
  then
    step.searches := step.searches || (v_path || '/**');
  else
    foreach v_name in array coalesce(names, '{*}') loop
      v_name := v_path || '/**' || case v_name when '*' then '' else '/' || v_name end;
      -- A name such as a.py is a file's, but next.js may be a folder's.
      if gateledger_private.is_source_file(v_name)
        or (v_is_folder is not true and gateledger_private.is_file_name(v_path) and v_path not like '%.js')
      then
        step.searches := step.searches || v_name;
      else
        step.globs := step.globs || v_name;
      end if;
    end loop;
  end if;
  return step;
end
$$;

comment on function gateledger_private.with_path is
  'A step with one more word''s paths, or with doubt. The reach is a reader''s kind, or "all" or "write". A search reads
  only files of the given names, if there are any.';

create or replace function gateledger_private.with_git_path(
  step gateledger_private.step, word text, site gateledger_private.site, reach text
)
returns gateledger_private.step
language plpgsql immutable
set standard_conforming_strings = on
as $$
declare
  v_word text := replace(word, E'\x1a', '');
  v_file text := split_part(v_word, ':', 2);
begin
  if word like any ('{:!%,:^%,:(exclude)%}') then
    return step;
  elsif v_word like any ('{:/%,:(%,%:%:%}') or v_word ~ '[[*?\\].*/[.][.]' then
    step.doubt := coalesce(step.doubt, 'it is not known what git takes a path for');
    return step;
  elsif v_file <> '' then
    -- HEAD:a starts at the top of the repository, which may be the project's root or the folder.
    step := gateledger_private.with_path(step, './' || substr(word, strpos(word, ':') + 1), site, reach);
    if starts_with(site.folder, site.root || '/') and not v_file like any ('{./%,../%}') then
      step := gateledger_private.with_path(step, site.root || '/' || v_file, site, reach);
    end if;
  end if;

  -- git expands globs itself, and its * also matches a slash.
  if v_word ~ '[[*?\\]' then
    if word <> v_word then
      step := gateledger_private.with_path(step, word, site, reach);  -- The shell may do so first.
    end if;
    word := regexp_replace(v_word, '[^/[*?\\]*[[*?\\](.*[][*?\\])?', E'\x1a*\x1a*/\x1a*');
  end if;
  return gateledger_private.with_path(step, word, site, reach);
end
$$;

comment on function gateledger_private.with_git_path is 'A step with the paths of a word that git is given.';

create or replace function gateledger_private.possible_paths(word text)
returns text[]
language sql immutable
return array(
  select distinct path
  -- An address on the web is no path, nor is text of several lines, unless it could climb out of the folder.
  from (
    select case
      when word ~ '^[/~]|/[.][.]' then word
      when strpos(word, E'\n') = 0 then regexp_replace(word, '\m(?!file:)[a-z][a-z+]*://\S*', '', 'g')
    end
  ) w (rest),
    unnest(
      regexp_split_to_array(rest, '[=:,@]') || rest
      || substring(rest from '^-[[:alnum:]](.+)') || substring(rest from '^-[[:alnum:]]+([./~].*)')
    ) path
  where path <> '' and (path not like '-%' or path like '%/..%') and (path not like '=%' or path ~ '^=\w')
  order by path
);

comment on function gateledger_private.possible_paths is
  'What an unknown program might take for a path in a word: all of it, a part, or what is joined to an option.';
