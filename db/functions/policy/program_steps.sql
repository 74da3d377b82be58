-- From a simple command to its step: that of a reader, of a wrapper, or of a program that we do not know.

create or replace function gateledger_private.with_possible_paths(
  step gateledger_private.step, options jsonb, words text[], site gateledger_private.site
)
returns gateledger_private.step
language plpgsql immutable
as $$
declare
  v_option record;
  v_next text;  -- What the word before makes of this one: "text", or "unknown" if it may be any option's value.
  v_word text;
  v_path text;
begin
  step := gateledger_private.with_path(step, '.', site, 'files');
  foreach v_word in array words loop
    if v_next = 'text' and strpos(v_word, E'\x1a') = 0 then
      v_next := null;
      continue;
    elsif v_word = '--' then
      options := null;
    elsif v_word like '-%' and v_next is null and options is not null then
      v_option := gateledger_private.option_of(options, v_word);
      if v_option.roles is not null then
        v_next := case when 'value' = any (v_option.roles) and v_option.value is null then 'text' end;
        continue;
      end if;
    end if;
    v_next := case when v_word like '-%' and strpos(v_word, '=') = 0 then 'unknown' end;

    if v_word like E'%\x1a{%' or v_word collate "C" ~ '^[[:alnum:]_./][[:alnum:]_./-]*$' then
      step := gateledger_private.with_path(step, v_word, site, 'files');
    elsif v_word collate "C" !~ '^(--[[:alnum:]-]*|-[[:alnum:]])$' then
      foreach v_path in array gateledger_private.possible_paths(v_word) loop
        step := gateledger_private.with_path(step, v_path, site, 'files');
      end loop;
    end if;
  end loop;
  return step;
end
$$;

comment on function gateledger_private.with_possible_paths is
  'The step of a program that is no plain reader, with its folder and every word that could be a path.';

create or replace function gateledger_private.joined_words(words text[])
returns text
language sql stable
return E'\x02' || array_to_string(nullif(words, '{}'), E'\x03\x02') || E'\x03';

comment on function gateledger_private.joined_words is 'The simple command of these words, or null for none.';

create or replace function gateledger_private.with_wrapped(step gateledger_private.step, runs gateledger_private.step[])
returns gateledger_private.step
language plpgsql immutable
as $$
declare
  v_inner gateledger_private.step;
begin
  foreach v_inner in array coalesce(runs, array[null::gateledger_private.step]) loop
    if v_inner.command is not null or v_inner.is_plain is not true then
      step.wrapped := step.wrapped || v_inner.command || v_inner.wrapped;
    end if;
    step.reads := step.reads || v_inner.reads;
    step.globs := step.globs || v_inner.globs;
    step.searches := step.searches || v_inner.searches;
    step.writes := step.writes || v_inner.writes;
    step.doubt := coalesce(step.doubt, v_inner.doubt, case when v_inner.text is null then 'what it runs is unseen' end);
  end loop;
  return step;
end
$$;

comment on function gateledger_private.with_wrapped is
  'A wrapper''s step with the commands and paths of the steps that it runs. Null stands for steps that are unseen.';

create or replace function gateledger_private.wrapper_step(
  step gateledger_private.step, program jsonb, words text[], site gateledger_private.site, depth integer
)
returns gateledger_private.step
language plpgsql stable
as $$
declare
  v_kind text := program ->> 'kind';
  v_own_words integer := (program ->> 'most_words')::integer;
  v_at integer := 1;
  v_option record;
  v_roles text[] := '{}'::text[];
  v_rest text[];
begin
  while v_at <= cardinality(words) loop
    if words[v_at] = '--' then
      v_at := v_at + 1 + v_own_words;
      exit;
    elsif words[v_at] like '-%' then
      v_option := gateledger_private.option_of(program -> 'options', words[v_at]);
      v_roles := v_roles || coalesce(v_option.roles, '{unknown}');
      v_at := v_at + case when v_option.roles && '{value,hides}' and v_option.value is null then 2 else 1 end;
    elsif v_own_words > 0 then
      v_own_words := v_own_words - 1;
      v_at := v_at + 1;
    else
      exit when v_kind <> 'wrapper' or strpos(words[v_at], '=') = 0;
      v_at := v_at + 1;
    end if;
  end loop;
  v_rest := words[v_at:];

  if v_kind = 'opaque' or depth >= 4 or v_rest = '{}' or 'unknown' = any (v_roles)
    or (v_kind = 'shell' and ('script' <> all (v_roles) or v_rest[1] like '+%'))
  then
    return gateledger_private.with_wrapped(gateledger_private.with_possible_paths(step, null, words, site), null);
  end if;

  step := gateledger_private.with_possible_paths(step, null, words[:v_at - 1], site);
  if program ->> 'name' = 'xargs' then
    step.doubt := 'xargs takes more words from its input';
    v_rest := v_rest || E'\x1a*'::text;
  end if;
  if 'hides' = any (v_roles) or strpos(array_to_string(words[:v_at - 1], ''), E'\x1a') > 0 then
    step := gateledger_private.with_wrapped(step, null);
  end if;
  return gateledger_private.with_wrapped(step, case v_kind
    when 'wrapper' then array[gateledger_private.program_step(gateledger_private.joined_words(v_rest), site, depth + 1)]
    when 'shell' then gateledger_private.command_steps(to_jsonb(v_rest[1]), site, depth + 1)
    else gateledger_private.command_steps(to_jsonb(array_to_string(v_rest, ' ')), site, depth + 1)
  end);
end
$$;

comment on function gateledger_private.wrapper_step is 'The step of a program that runs another, to a depth of four.';

create or replace function gateledger_private.with_find_commands(
  step gateledger_private.step, words text[], site gateledger_private.site, depth integer
)
returns gateledger_private.step
language plpgsql stable
as $$
declare
  v_start integer;
begin
  for v_at in 1..cardinality(words) loop
    if v_start is null and words[v_at] in ('-exec', '-execdir', '-ok', '-okdir') then
      v_start := v_at + 1;
    elsif v_start is not null and (words[v_at] = ';' or words[v_at - 1:v_at] = '{"{}",+}') then
      step := gateledger_private.with_wrapped(step, case when depth < 4 and words[v_start] not like '%{}%' then array[
        gateledger_private.program_step(gateledger_private.joined_words(words[v_start:v_at - 1]), site, depth + 1)
      ] end);
      v_start := null;
    end if;
  end loop;
  return case when v_start is null then step else gateledger_private.with_wrapped(step, null) end;
end
$$;

comment on function gateledger_private.with_find_commands is 'The step of find, with what its -exec would run.';

create or replace function gateledger_private.program_step(command text, site gateledger_private.site, depth integer)
returns gateledger_private.step
language plpgsql stable
as $$
declare
  v_step gateledger_private.step := row(
    left(rtrim(translate(command, E'\x03\x02\x1a', ' ')), 200), command, null, false, null, null, null, null, null);
  v_words text[];
  v_program jsonb;
  v_word text;
begin
  -- Braces with no list or range in them are text, as in stash@{0}.
  if strpos(command, E'\x1a{') > 0 then
    command := regexp_replace(command, E'\x1a[{]([^,.\x1a\x03]*)\x1a[}]', E'{\\1}', 'g');
  end if;
  v_words := string_to_array(substr(command, 2, length(command) - 2), E'\x03\x02');
  v_word := v_words[1];

  if v_word = 'git' then
    while v_words[2] like '-%' loop
      if v_words[2] = '-C' and not v_words[3] like any (array[E'%\x1a%', '=%']) then
        site.folder := gateledger_private.real_path(v_words[3], site);
        v_words := v_word || v_words[4:];
      elsif v_words[2] in ('--no-pager', '-P', '--no-optional-locks') then
        v_words := v_word || v_words[3:];
      else
        v_step.doubt := 'git ' || gateledger_private.option_doubt(v_words[2]);
        exit;
      end if;
    end loop;
  elsif v_word like any (array['%=%', E'%\x1a%', '{%']) or coalesce(v_word, '') = any ('{
    "", !, if, then, elif, else, fi, for, foreach, while, until, do, done, case, esac, in, select, function, coproc,
    let, export, declare, typeset, local, readonly, nameref
  }') then
    -- But for an assignment, such a word does not say what runs.
    return case when v_word ~ '^[A-Za-z_][A-Za-z0-9_]*=' then
      gateledger_private.wrapper_step(v_step, gateledger_private.known_programs() -> 'env', v_words, site, depth)
    end;
  elsif v_word = 'cd' then
    -- The shell takes ".." from the path as it was typed, and not from where a link led.
    v_word := coalesce(v_words[2], '~');
    if cardinality(v_words) <= 2 and not v_word like any (array['-%', '+%', '=%', '^%', E'%\x1a%'])
      and (site.links is null or '/' || v_word || '/' not like '%/../%')
    then
      v_step.reads := nullif(array[gateledger_private.real_path(v_word, site)], '{null}');
    end if;
    v_step.is_plain := v_step.reads is not null;
    v_step.doubt := case when not v_step.is_plain then 'it is not known where cd leads' end;
    return v_step;
  end if;

  v_program := coalesce(
    gateledger_private.known_programs() -> (v_word || E'\x03' || v_words[2] || E'\x03' || v_words[3]),
    gateledger_private.known_programs() -> (v_word || E'\x03' || v_words[2]),
    gateledger_private.known_programs() -> v_word);
  if v_program ->> 'kind' not in ('other', 'wrapper', 'remote', 'shell', 'opaque') then
    v_step := gateledger_private.reader_step(v_step, v_program, v_words[(v_program -> 'length')::integer + 1:], site);
    if v_step.is_plain then
      return v_step;
    end if;
    v_step.doubt := concat(v_program ->> 'name', ' ', v_step.doubt);
    v_program := null;
  end if;

  -- ./cat is not known to be cat, but /bin/sh is surely a shell.
  if strpos(v_word, '/') > 0 then
    v_step := gateledger_private.with_path(v_step, v_word, site, 'files');
  end if;
  v_word := lower(split_part(v_word, '/', -1));
  if gateledger_private.known_programs() -> v_word ->> 'kind' in ('wrapper', 'remote', 'shell', 'opaque') then
    v_program := gateledger_private.known_programs() -> v_word;
    return gateledger_private.wrapper_step(v_step, v_program, v_words[2:], site, depth);
  elsif v_word = 'find' then
    v_step := gateledger_private.with_find_commands(v_step, v_words, site, depth);
  elsif v_word = 'git' and v_words[2] <> 'mv' then
    v_words := array_remove(v_words, 'HEAD');  -- It names a commit.
  end if;
  return gateledger_private.with_possible_paths(v_step, v_program -> 'options', v_words[2:], site);
end
$$;

comment on function gateledger_private.program_step is
  'The step of a simple command. Null when its first word does not say what runs.';
