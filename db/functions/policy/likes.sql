-- A call's like: what a person allows when they allow more than the exact call. views/like_programs.sql holds what is
-- known of each program.

create or replace function gateledger_private.shell_text(words text[])
returns text
language sql immutable
return (
  select string_agg(
    case when word collate "C" ~ '^[[:alnum:]_./:,@%+=-]+$' then word
      else '''' || replace(word, '''', '''\''''') || '''' end, ' ' order by n)
  from unnest(words) with ordinality w (word, n)
);

comment on function gateledger_private.shell_text is 'Words as they would be typed, in quotes where they need them.';

create or replace function gateledger_private.named_program(
  words text[], out known jsonb, out name text[], out rest text[], out is_own boolean, out is_launched boolean
)
language plpgsql immutable
as $$
declare
  v_key text;
  v_role text;
begin
  rest := words;
  is_own := false;
  is_launched := false;
  loop
    -- No program, or an option that may give it code.
    if coalesce(rest[1], '-') like '-%' or cardinality(name) > 8 then
      known := '{"kind": "never"}';
      return;
    end if;
    is_own := is_own or strpos(rest[1], '/') > 0 or known ->> 'kind' is not distinct from 'scripts';
    is_launched := name is not null;
    -- Less its version, as in zsh-5.9, bash.exe or jest@29.
    v_key := regexp_replace(lower(split_part(rest[1], '/', -1)), '(-?[0-9][0-9.]*)?([.](exe|cmd|bat)|@.*)?$', '');
    if gateledger_private.known_programs() -> v_key ->> 'kind' in ('wrapper', 'remote', 'shell', 'opaque')
      -- Behind a launcher, nothing has checked a reader's options.
      or (known ->> 'kind' = 'launcher' and gateledger_private.known_programs() ? v_key)
    then
      known := '{"kind": "never"}';
      return;
    end if;
    known := gateledger_private.known_likes() -> v_key;
    name := name || rest[1];
    rest := rest[2:];

    loop
      v_role := known -> 'options' ->> split_part(rest[1], '=', 1);
      if gateledger_private.known_likes() ? (v_key || ' ' || rest[1]) then
        v_key := v_key || ' ' || rest[1];
        known := gateledger_private.known_likes() -> v_key;
        name := name || rest[1];
      elsif v_role is null or rest[1] = '--' and known ->> 'kind' <> 'launcher' then
        exit;
      elsif v_role = 'value' and strpos(rest[1], '=') = 0 then
        rest := rest[2:];
      end if;
      rest := rest[2:];
    end loop;
    exit when coalesce(known ->> 'kind', '') not in ('launcher', 'scripts');
  end loop;
end
$$;

comment on function gateledger_private.named_program is
  'What a command runs in the end, the words that name it, those that follow, whether it is the project''s own, and
  whether another program finds it, which may be in the project too.';

create or replace function gateledger_private.is_in_like(word text, kind text)
returns boolean
language sql immutable
return case
  when kind = 'command' then word ~ '^\S*:\S'
  when kind = 'targets' then word collate "C" !~ '^[0-9]+$'
  when kind in ('tasks', 'unlisted') then word collate "C" !~ '^([0-9]+|[.]|[.]?[\w-]*/[\w./-]*)$'
    and not (word collate "C" ~ '^[\w.-]+$' and gateledger_private.is_source_file(word))
  else true
end;

comment on function gateledger_private.is_in_like is
  'Whether a word that is no option says what a program does, or to which address, and so must stay the same.';

create or replace function gateledger_private.plain_origin(url text)
returns text
language sql immutable
return case when url !~ '[\s\\[:cntrl:]]' then
  lower(substring(url collate "C" from '(?i)^(https?://[\w.-]+(?::\d{1,5})?)(?:[/?#]|$)'))
end;

comment on function gateledger_private.plain_origin is 'A plain URL up to its path. Null where parsers differ.';

create or replace function gateledger_private.with_arguments(
  likeness gateledger_private.likeness, known jsonb, kind text, words text[]
)
returns gateledger_private.likeness
language plpgsql immutable
as $$
declare
  v_more integer := coalesce((known -> 'more_words')::integer, 0);
  v_word text;
  v_value text;
  v_option text;  -- The one before this word, whose value it may be.
  v_role text;
  v_takes_any boolean := kind in ('tasks', 'targets');
  v_may_be_run boolean := kind = 'unlisted';
begin
  foreach v_word in array words loop
    if v_role = 'value' then
      v_role := null;
      continue;
    elsif kind = 'runner' and v_more = 0 then
      exit;
    elsif v_word like '-_%' then
      if kind = 'runner' then
        return null;  -- The next word may be its value, or the script.
      end if;
      v_option := split_part(v_word, '=', 1);
      v_role := known -> 'options' ->> v_option;
      v_value := nullif(substr(v_word, length(v_option) + 1), '');
      if v_role is not null then
        v_role := case when v_value is null then v_role end;
        v_option := null;
      -- A value can name a target, as in --target=deploy.
      elsif gateledger_private.is_grave(case when v_takes_any then v_word else v_option end)
        or not v_takes_any and strpos(v_option, E'\x1a') > 0
      then
        return null;
      -- A call without one of these would do more than the one that was approved.
      elsif v_option ~ '^--(dry|dry-?run|no-?act|noop|pretend|simulate|what-?if|plan|preview)$' or not v_takes_any and (
        v_option ~ '^(-[hn]|--(check.*|diff|help|version|list|local|read-?only))$'
        or gateledger_private.is_in_like(substr(v_value, 2), kind) and v_value is not null
      ) then
        likeness.words := likeness.words || v_word;
        v_option := null;
      elsif v_takes_any then
        v_option := null;
      else
        likeness.options := array_remove(likeness.options, v_option) || v_option;
        v_option := case when v_value is null then v_option end;
      end if;
    else
      if v_more > 0 or gateledger_private.is_in_like(v_word, kind) or v_may_be_run and v_word !~ '^[0-9]+$' then
        -- The word after an option may be its value, with what is run still to come.
        v_may_be_run := v_may_be_run and v_option is not null;
        v_word := coalesce(case when kind = 'fetcher' then gateledger_private.plain_origin(v_word) end, v_word);
        likeness.words := likeness.words || array_remove(array[v_option, v_word], null);
        v_more := greatest(v_more - 1, 0);
      end if;
      v_option := null;
    end if;
  end loop;
  return likeness;
end
$$;

comment on function gateledger_private.with_arguments is
  'A like with the words and options that follow its program''s name. Null if one of those rules a like out.';

create or replace function gateledger_private.may_start_program(word text, is_runner boolean)
returns boolean
-- Only a plan that is kept works out the two constants once.
language plpgsql immutable
as $$
declare
  v_program text := rtrim(split_part(word, '/', -1), '0123456789.');
begin
  return gateledger_private.known_programs() -> v_program ->> 'kind' = 'shell'
    or not is_runner and (
      word in ('run', 'runner', 'foreach')
      or gateledger_private.known_programs() -> v_program ->> 'kind' in ('wrapper', 'remote')
      or gateledger_private.known_likes() -> v_program ->> 'kind' in ('never', 'scripts', 'launcher')
    );
end
$$;

comment on function gateledger_private.may_start_program is
  'Whether a word suggests that the program that is given it is a wrapper. A runner may run anything but a shell.';

create or replace function gateledger_private.command_like(command text, is_fed boolean)
returns gateledger_private.likeness
language plpgsql immutable
as $$
declare
  v_words text[] := gateledger_private.command_words(command);
  v_program record := gateledger_private.named_program(v_words);
  v_kind text := coalesce(v_program.known ->> 'kind', case when v_program.is_own then 'tasks' else 'unlisted' end);
  v_is_runner boolean := v_kind in ('runner', 'tasks', 'targets');
  v_like gateledger_private.likeness;
  v_chosen text[];
begin
  -- What a program is fed may be code, and a glob may become an option or a subcommand.
  if v_kind = 'never' or (is_fed and v_kind not in ('runner', 'command'))
    or (v_kind <> 'runner' and command ~ E'\x02\x1a|\x1a[{]')
    -- So may text after an option such as -c or -e.
    or (v_kind <> 'runner' and command ~ E'\x02(-l?[ceEx]|--(command|code|execute|expr\\w*))(=|\x03\x02)[^\x03]*[ ;(]')
    or exists (select from unnest(v_words) word where word ~ (v_program.known ->> 'unless'))
  then
    return null;
  end if;

  v_like := gateledger_private.with_arguments(
    row(case when v_is_runner then 'runner' else 'command' end, v_program.name, '{}',
      v_is_runner or v_kind = 'installer' or v_program.is_own or v_program.is_launched),
    v_program.known, v_kind, v_program.rest);
  -- The words of a listed name have been weighed already.
  v_chosen := v_like.words[cardinality(v_program.name) + case when v_program.known is null then 0 else 1 end:];
  if v_like.kind is null or array_to_string(v_like.words, '') ~ E'\x1a' or exists (
    select from unnest(v_chosen) word
    where gateledger_private.is_grave(word) or gateledger_private.may_start_program(word, v_is_runner)
  ) then
    return null;
  end if;
  return v_like;
end
$$;

comment on function gateledger_private.command_like is
  'The like of a simple command, which may be fed by a pipe or a redirect. Null when it has none.';

create or replace function gateledger_private.fed_commands(shell_text text)
returns text[]
language sql immutable
return array(
  select regexp_replace(rtrim(part, '&|;'), E'\x02\x1d[^\x03]*\x03|\x06', '', 'g')
  from (
    select part, lag(part) over (order by n) as before
    from unnest(gateledger_private.shell_parts(shell_text)) with ordinality p (part, n)
  ) parts
  where before like E'%\x03|' or part ~ E'\x02\x1d[<\x03]'
);

comment on function gateledger_private.fed_commands is
  'The simple commands that are given input by a pipe, a file or a here-document.';

create or replace function gateledger_private.keeps_to_project(step gateledger_private.step, root text)
returns boolean
language sql immutable
return root is not null and (step).wrapped is null and not exists (
  select from unnest((step).reads || (step).globs || (step).searches || (step).writes) path
  where not starts_with(path || '/', root || '/')
);

comment on function gateledger_private.keeps_to_project is 'Whether a step wraps nothing, and has no path elsewhere.';

create or replace function gateledger_private.step_like(step gateledger_private.step, root text, fed text[])
returns gateledger_private.likeness
language plpgsql immutable
as $$
begin
  if step.command is null or not gateledger_private.keeps_to_project(step, root) then
    return null;
  end if;
  return gateledger_private.command_like(step.command, not step.is_plain and step.command = any (coalesce(fed, '{}')));
end
$$;

comment on function gateledger_private.step_like is 'The like of one step, given the call''s fed commands, or null.';

create or replace function gateledger_private.fetch_like(payload jsonb)
returns gateledger_private.likeness
language sql stable
return (
  select ('host', array[host], '{}', false)::gateledger_private.likeness
  from split_part(gateledger_private.plain_origin(payload ->> 'url'), '//', 2) host
  where gateledger_private.plain_host(split_part(host, ':', 1)) is not null
    and (select count(*) from jsonb_object_keys(payload) key where gateledger_private.fold(key) = 'url') = 1
);

comment on function gateledger_private.fetch_like is 'The like of a fetch, which is its host and port, or null.';

create or replace function gateledger_private.likes_of(
  tables gateledger_private.policy_tools[], tool_name text, payload jsonb, ruling gateledger_private.ruling
)
returns gateledger_private.likeness[]
language plpgsql stable
as $$
declare
  v_steps gateledger_private.step[];
  v_step gateledger_private.step;
  v_root text := gateledger_private.project_root(payload);
  v_fed text[];
  v_like gateledger_private.likeness;
  v_likes gateledger_private.likeness[];
begin
  if ruling.status <> 'pending_review' or not ruling.is_by_default then
    return null;
  elsif tool_name = 'WebFetch' then
    v_like := gateledger_private.fetch_like(payload);
    return case when v_like.kind is not null then array[v_like] end;
  end if;

  v_steps := gateledger_private.steps_of(tool_name, payload);
  if exists (select from unnest(v_steps) s where s.doubt is not null) or exists (
    select from unnest(coalesce(ruling.open_steps, v_steps)) s
    where v_steps is null or not gateledger_private.keeps_to_project(s, v_root)
  ) then
    return null;
  end if;

  -- Nothing tells one call of another tool from the next, so a table for every tool does not widen it.
  if gateledger_private.known_tools() -> tool_name ->> 'kind' is distinct from 'shell' then
    return case when exists (
      select from unnest(tables) t
      where btrim(t.name, '*') <> '' and t.own_settings ->> 'standing_scope' in ('task', 'project')
    ) then array[('tool', array[tool_name], '{}', false)::gateledger_private.likeness] end;
  end if;

  v_fed := case when payload ->> 'command' ~ '[|<]' then gateledger_private.fed_commands(payload ->> 'command') end;
  foreach v_step in array coalesce(ruling.open_steps, v_steps) loop
    v_like := gateledger_private.step_like(v_step, v_root, v_fed);
    if v_like.kind is null then
      return null;
    end if;
    v_likes := array_remove(v_likes, v_like) || v_like;
  end loop;
  return v_likes;
end
$$;

comment on function gateledger_private.likes_of is
  'The like of each step that needs a person, whatever scope policy offers. Null unless every such step has one. It
  reads no table.';
