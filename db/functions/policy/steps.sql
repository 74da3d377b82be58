-- From a call of a host's tool to its steps. views/programs.sql lists the tools.

create or replace function gateledger_private.with_tool_path(
  step gateledger_private.step, host text, path text, site gateledger_private.site, reach text,
  names text[] default null
)
returns gateledger_private.step
language plpgsql immutable
as $$
begin
  -- A host may trim spaces, take ".." before it follows a link, or read a backslash, a variable, a drive or a scheme in
  -- a way of its own. Gemini CLI decodes %xx.
  if path = '' or path collate "C" ~ E'[\\\\[:cntrl:]]|^[$ ]| $|^@?\\w+:'
    or path <> btrim(path, E'\u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a'
      || E'\u2028\u2029\u202f\u205f\u3000\ufeff')
    or (site.links is not null and '/' || path || '/' like '%/../%')
    or (host <> 'Claude Code' and path like any ('{~%,@~%}'))
    or (host = 'Gemini CLI' and path ~ '%[[:xdigit:]]{2}|^@[@/]')
  then
    step.doubt := coalesce(step.doubt, format('it is not known what %s takes a path for', host));
    return step;
  elsif host = 'Gemini CLI' and path like '@_%' then
    step := gateledger_private.with_tool_path(step, host, substr(path, 2), site, reach, names);
  end if;
  return gateledger_private.with_path(step, path, site, reach, names);
end
$$;

comment on function gateledger_private.with_tool_path is 'A step with the paths of an argument of a host''s tool.';

create or replace function gateledger_private.patch_steps(patch text, site gateledger_private.site)
returns gateledger_private.step[]
language plpgsql immutable
as $$
declare
  v_steps gateledger_private.step[];
  v_line text[];
begin
  -- Codex trims a line before it looks for a heading.
  for v_line in
    select regexp_matches(patch collate "C", E'^([^!-~]*)[*]{3} (?:((?:Add|Update|Delete) File|Move to): )?(.*)$', 'gn')
  loop
    if v_line[2] is not null then
      v_steps := v_steps || gateledger_private.with_tool_path(
        gateledger_private.plain_step(v_line[2] || ' ' || v_line[3]), 'Codex', rtrim(v_line[3], E'\r'), site, 'write');
    elsif (v_line[1] = '' or v_line[3] like '%:%')
      and rtrim(v_line[3], E' \r') not in ('Begin Patch', 'End Patch', 'End of File')
    then
      v_steps := v_steps || gateledger_private.step_in_doubt(v_line[3], 'the patch has a heading that is not known');
    end if;
    if cardinality(v_steps) > 64 then
      return array[gateledger_private.step_in_doubt('apply_patch', 'the patch has over 64 files')];
    end if;
  end loop;
  if v_steps is null or ltrim(patch, E' \r\n') not like '*** Begin Patch%' then
    v_steps := v_steps || gateledger_private.step_in_doubt('apply_patch', 'the text is not a patch');
  end if;
  return v_steps;
end
$$;

comment on function gateledger_private.patch_steps is 'A step for each file that a patch for Codex writes.';

create or replace function gateledger_private.file_step(tool jsonb, payload jsonb, site gateledger_private.site)
returns gateledger_private.step
language plpgsql immutable
as $$
declare
  v_kind text := tool ->> 'kind';
  v_host text := tool ->> 'host';
  v_main text := payload ->> (tool ->> 'main_key');
  v_step gateledger_private.step := gateledger_private.plain_step((tool ->> 'name') || ' ' || v_main);
  v_folder text;
  v_glob text;
begin
  if v_kind in ('read', 'write') then
    return gateledger_private.with_tool_path(v_step, v_host, v_main, site, replace(v_kind, 'read', 'files'));
  end if;

  v_folder := coalesce(nullif(payload ->> (tool ->> 'folder_key'), ''), '.');
  if v_kind = 'search' then
    -- A glob brings ignored files back, unless all that it does is to leave some out.
    v_glob := nullif(payload ->> (tool ->> 'glob_key'), '');
    return gateledger_private.with_tool_path(v_step, v_host, v_folder, site, 'unignored',
      case when v_glob !~ '^![^,[:space:]]*$' then gateledger_private.names_matching(v_glob) end);
  elsif v_kind = 'glob' and v_main !~ E'[.][.]|[{,(|][/~]|^~|\\\\' then
    -- The pattern may start with folders of its own.
    v_glob := coalesce(substring(v_main from '^[^][*?{}()!]*/'), '');
    return gateledger_private.with_tool_path(v_step, v_host,
      case when v_glob like '/%' then v_glob else v_folder || '/' || v_glob end, site, 'tree');
  end if;
  return gateledger_private.step_in_doubt(v_step.text, 'it is not known which files it reaches');
end
$$;

comment on function gateledger_private.file_step is 'The step of a host''s tool that reads, writes or searches.';

create or replace function gateledger_private.variables_in(command text)
returns text[]
language sql immutable
return array(
  select distinct '/proc/self/environ/' || name[1]
  from regexp_matches(command collate "C",
    $regex$'[^']*'|\\.|"(?:[^"\\$]|\\.)*"|\$\{?(GATELEDGER_\w*)$regex$, 'g') name
  -- Where a here-document ends is not known in text that could not be read, and what it holds is only text.
  where name[1] is not null and length(command) <= 16384 and strpos(command, '<<') = 0
);

comment on function gateledger_private.variables_in is
  'The gate''s own variables that shell text plainly uses, as paths, so that a rule can guard them as it does a file.';

create or replace function gateledger_private.argument_doubt(tool jsonb, payload jsonb)
returns text
language sql stable
return (
  select case
    when given.key <> known.key then format('%s is another spelling of %s', given.key, known.key)
    when tool -> 'beyond' ? known.key then format('%s takes it beyond the host''s sandbox or usual reach', known.key)
    else format('%s is not text', known.key)
  end
  from jsonb_each(payload) given
  join jsonb_array_elements_text(
    (tool -> 'beyond') || jsonb_build_array(tool -> 'main_key', tool -> 'folder_key', tool -> 'glob_key')
  ) known (key) on gateledger_private.fold(given.key) = lower(known.key)
  where given.key <> known.key or case
    when tool -> 'beyond' ? known.key then given.value not in ('false', 'null', '"use_default"')
    else known.key <> tool ->> 'main_key' and jsonb_typeof(given.value) not in ('string', 'null')
  end
  limit 1
);

comment on function gateledger_private.argument_doubt is
  'Why a tool''s other arguments put its call in doubt, or null.';

create or replace function gateledger_private.steps_of(tool_name text, payload jsonb)
returns gateledger_private.step[]
language plpgsql stable
as $$
declare
  v_tool jsonb := gateledger_private.known_tools() -> tool_name;
  v_main jsonb := payload -> (v_tool ->> 'main_key');
  v_site gateledger_private.site;
  v_steps gateledger_private.step[];
  v_entered gateledger_private.step;
  v_doubt text;
begin
  if v_tool is null then
    return null;
  elsif v_main is null or (jsonb_typeof(v_main) <> 'string' and v_tool ->> 'kind' not in ('shell', 'opaque')) then
    return array[gateledger_private.step_in_doubt(tool_name, (v_tool ->> 'main_key') || ' is missing, or not text')];
  end if;

  v_site := row(null, null, rtrim(payload ->> 'host_root', '/'),
    case when jsonb_typeof(payload -> 'host_links') <> 'object' then 'null' else payload -> 'host_links' end, null);
  if payload ? 'host_repositories' then
    v_site.repositories := array(
      select (folder #>> '{}') || '/'
      from jsonb_path_query(payload, '$.host_repositories[*] ? (@ starts with "/")') folder);
  end if;
  v_site.folder := gateledger_private.real_path(payload ->> 'host_cwd', v_site);
  v_site.home := case when payload ->> 'host_home' like '/%' then payload ->> 'host_home' end;

  if v_tool ->> 'kind' = 'shell' then
    if payload ->> (v_tool ->> 'folder_key') <> '' then
      v_entered := gateledger_private.with_tool_path(
        gateledger_private.plain_step('cd ' || (payload ->> (v_tool ->> 'folder_key'))), v_tool ->> 'host',
        payload ->> (v_tool ->> 'folder_key'), v_site, 'files');
      v_site.folder := case when payload ->> (v_tool ->> 'folder_key') not like '@%' then v_entered.reads[1] end;
    end if;
    v_steps := gateledger_private.command_steps(v_main, v_site);
    if (v_steps[1]).command is null and strpos(v_main #>> '{}', 'GATELEDGER_') > 0 then
      v_steps[1].reads := nullif(gateledger_private.variables_in(v_main #>> '{}'), '{}');
    end if;
    if v_entered.text is not null then
      v_steps := v_entered || v_steps;
    end if;
  elsif v_tool ->> 'kind' = 'patch' then
    v_steps := gateledger_private.patch_steps(v_main #>> '{}', v_site);
  else
    v_steps := array[gateledger_private.file_step(v_tool, payload, v_site)];
  end if;

  -- Most calls have only keys that need no second look.
  if jsonb_typeof(payload -> (v_tool ->> 'folder_key')) = 'string' then
    payload := payload - (v_tool ->> 'folder_key');
  end if;
  if payload - (v_tool ->> 'main_key') - '{
    host_cwd, host_root, host_home, host_links, description, timeout, offset, limit, content, old_string, new_string,
    replace_all, output_mode, -n, -A, -B, -C
  }'::text[] <> '{}' then
    v_doubt := gateledger_private.argument_doubt(v_tool, payload);
    if v_doubt is not null then
      v_steps := v_steps || gateledger_private.step_in_doubt(tool_name, v_doubt);
    end if;
  end if;
  return v_steps;
end
$$;

comment on function gateledger_private.steps_of is
  'What a call of a host''s tool runs, reads and writes. Null for a tool that is not in host_tools.';
