-- A call is read once, into steps. Past 16,384 characters of shell text, 64 steps, 1,024 words or 256 paths, it is
-- one step in doubt.

create or replace function gateledger_private.step_in_doubt(shown text, doubt text)
returns gateledger_private.step
language sql immutable
return row(left(shown, 200), null, null, false, null, null, null, null, doubt)::gateledger_private.step;

comment on function gateledger_private.step_in_doubt is 'A step of which nothing is known.';

create or replace function gateledger_private.plain_step(shown text)
returns gateledger_private.step
language sql immutable
return row(left(shown, 200), null, null, true, null, null, null, null, null)::gateledger_private.step;

comment on function gateledger_private.plain_step is 'A step that runs no program, and has no path yet.';

create or replace function gateledger_private.redirect_steps(command text, site gateledger_private.site)
returns gateledger_private.step[]
language plpgsql immutable
as $$
declare
  v_steps gateledger_private.step[];
  v_word text;
  v_file text;
  v_shown text;
begin
  foreach v_word in array gateledger_private.command_words(command) loop
    v_file := replace(substr(v_word, 3), E'\x06', '');
    v_shown := substr(v_word, 2, 1) || ' ' || replace(v_file, E'\x1a', '');
    if v_word = E'\x1d' or strpos(v_word, E'\x06') > 0 then
      v_steps := v_steps || gateledger_private.plain_step('a here-document');
    end if;
    continue when v_word not like E'\x1d_%' or v_file in ('/dev/null', '/dev/stdout', '/dev/stderr');

    -- zsh reads >! as an operator, and bash opens a connection for /dev/tcp.
    if v_file like any (array['', '!%', E'%\x1a%', '/dev/tcp/%', '/dev/udp/%']) then
      v_steps := v_steps || gateledger_private.step_in_doubt(v_shown, 'it is not known what the redirect opens');
    else
      v_steps := v_steps || gateledger_private.with_path(gateledger_private.plain_step(v_shown), v_file, site,
        case when v_word like '_>%' then 'write' else 'files' end);
    end if;
  end loop;
  return v_steps;
end
$$;

comment on function gateledger_private.redirect_steps is 'The steps of a command''s redirects and here-documents.';

create or replace function gateledger_private.argument_parts(arguments jsonb)
returns text[]
language sql immutable
return case when jsonb_typeof(arguments) = 'array' and length(arguments::text) <= 16384 then (
  select array[string_agg(E'\x02' || (word #>> '{}') || E'\x03', '' order by n)]
  from jsonb_array_elements(arguments) with ordinality w (word, n)
  having bool_and(jsonb_typeof(word) = 'string' and translate(word #>> '{}', E'\t\n\r', '') !~ E'[\x01-\x1f]')
) end;

comment on function gateledger_private.argument_parts is 'The one simple command of an argument list, or null.';

create or replace function gateledger_private.command_steps(
  command jsonb, site gateledger_private.site default null, depth integer default 0
)
returns gateledger_private.step[]
language plpgsql stable
as $$
declare
  v_text text := command #>> '{}';
  v_parts text[];
  v_part text;
  v_command text;
  v_step gateledger_private.step;
  v_steps gateledger_private.step[];
  v_redirects gateledger_private.step[];
  v_before text;  -- The operators on either side of a command.
  v_after text;
  v_has_moved boolean;
  v_paths integer := 0;
begin
  if jsonb_typeof(command) = 'string' then
    v_parts := gateledger_private.shell_parts(v_text);
  else
    v_parts := gateledger_private.argument_parts(command);
  end if;
  if v_parts is null then
    return array[gateledger_private.step_in_doubt(coalesce(v_text, 'no command'),
      'the command is missing, too long, or more than plain words, pipes, lists and redirects')];
  elsif cardinality(v_parts) > 64 or cardinality(string_to_array(array_to_string(v_parts, ''), E'\x02')) > 1025 then
    return array[gateledger_private.step_in_doubt(v_text, 'the command has over 64 steps or 1,024 words')];
  elsif strpos(v_text, '~') > 0 then
    -- Words do not keep their quotes, and a ~ in quotes is not the home folder.
    site.home := case when v_text !~ E'[\x27"\\\\\n]~|~[\x27"\\\\]' then site.home end;
  end if;

  foreach v_part in array v_parts loop
    v_command := rtrim(v_part, '&|;');
    v_before := v_after;
    v_after := substr(v_part, length(v_command) + 1);
    if v_command like any (array[E'%\x1d%', E'%\x06%']) then
      v_redirects := gateledger_private.redirect_steps(v_command, site);
      v_command := regexp_replace(v_command, E'\x02\x1d[^\x03]*\x03|\x06', '', 'g');
      v_paths := v_paths + (select count(*) from unnest(v_redirects) r, unnest(r.reads || r.writes));
    end if;

    v_step := gateledger_private.program_step(v_command, site, depth);
    v_steps := v_steps || v_step || v_redirects;
    v_redirects := null;
    v_paths := v_paths + gateledger_private.path_count(v_step);
    if v_step.text is null then
      return array[gateledger_private.step_in_doubt(v_text, 'a command starts with a keyword or a glob')];
    elsif v_paths > 256 or cardinality(v_steps) > 64 then
      return array[gateledger_private.step_in_doubt(v_text, 'the command has over 64 steps or 256 paths')];
    end if;

    -- A cd can fail or be skipped, so the folder is known only for what && ties to it.
    if v_command like E'\x02cd\x03%' or v_step.wrapped is not null then
      if v_step.wrapped is not null then
        if array_to_string(v_step.wrapped, '', E'\x02cd\x03') like E'%\x02cd\x03%' then
          site.folder := null;
        end if;
      elsif v_step.reads[1] is distinct from site.folder then
        site.folder := case when v_after = '&&' and coalesce(v_before, '') not like '|%' then v_step.reads[1] end;
        v_has_moved := true;
      end if;
    end if;
    if v_has_moved and v_after in (';', '||') then
      site.folder := null;
    end if;
  end loop;
  return v_steps;
end
$$;

comment on function gateledger_private.command_steps is 'The steps of shell text, or of an argument list.';

create or replace function gateledger_private.with_tool_path(
  step gateledger_private.step, host text, path text, site gateledger_private.site, reach text, names text[] default null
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
    step.doubt := coalesce(step.doubt, format('it is not known what %s takes %s for', host, left(path, 80)));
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
    elsif v_line[1] = '' and rtrim(v_line[3], E' \r') not in ('Begin Patch', 'End Patch', 'End of File') then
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
    return array[gateledger_private.step_in_doubt(tool_name, format('%s is missing, or not text', v_tool ->> 'main_key'))];
  end if;

  v_site := row(null, null, rtrim(payload ->> 'host_root', '/'),
    case when jsonb_typeof(payload -> 'host_links') <> 'object' then 'null' else payload -> 'host_links' end);
  v_site.folder := gateledger_private.real_path(payload ->> 'host_cwd', v_site);
  v_site.home := case when payload ->> 'host_home' like '/%' then payload ->> 'host_home' end;

  if v_tool ->> 'kind' = 'shell' then
    if payload ->> (v_tool ->> 'folder_key') <> '' then
      v_entered := gateledger_private.with_tool_path(
        gateledger_private.plain_step('cd ' || (payload ->> (v_tool ->> 'folder_key'))), v_tool ->> 'host',
        payload ->> (v_tool ->> 'folder_key'), v_site, 'files');
      v_steps := array[v_entered];
      v_site.folder := case when payload ->> (v_tool ->> 'folder_key') not like '@%' then v_entered.reads[1] end;
    end if;
    v_steps := v_steps || gateledger_private.command_steps(v_main, v_site);
  elsif v_tool ->> 'kind' = 'patch' then
    v_steps := gateledger_private.patch_steps(v_main #>> '{}', v_site);
  else
    v_steps := array[gateledger_private.file_step(v_tool, payload, v_site)];
  end if;

  -- Most calls have only keys that need no second look.
  if payload - (v_tool ->> 'main_key') - '{
    host_cwd, host_root, host_home, host_links, description, timeout, offset, limit, content, old_string, new_string,
    replace_all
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
