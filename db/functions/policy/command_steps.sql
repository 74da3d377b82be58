-- Shell text is read once, into steps. Past 16,384 characters, 64 steps, 1,024 words or 256 paths, it is one step
-- in doubt.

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
    if v_step.wrapped is not null then
      if array_position(v_step.wrapped, null) > 0 or array_to_string(v_step.wrapped, '') like E'%\x02cd\x03%' then
        site.folder := null;
      end if;
    elsif v_command like E'\x02cd\x03%' and v_step.reads[1] is distinct from site.folder then
      site.folder := case when v_after = '&&' and coalesce(v_before, '') not like '|%' then v_step.reads[1] end;
      v_has_moved := true;
    end if;
    if v_has_moved and v_after in (';', '||') then
      site.folder := null;
    end if;
  end loop;
  return v_steps;
end
$$;

comment on function gateledger_private.command_steps is 'The steps of shell text, or of an argument list.';
