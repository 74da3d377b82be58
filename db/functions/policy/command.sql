-- A command condition has two readings. Where a match permits the call, every step must be a pattern, word for word.
-- Otherwise it is enough that one runs a pattern's program, with its other words in order. shell.sql explains the
-- control characters.

create or replace function gateledger_private.words_like(pattern text)
returns text
language sql immutable
return replace(replace(gateledger_private.like_literal(pattern), E'\x1a*\x03', '%'), E'\x03', E'\x03%');

comment on function gateledger_private.words_like is 'A pattern''s words in order, with any others between, for LIKE.';

create or replace function gateledger_private.compile_command(
  place text, written jsonb, condition gateledger_private.condition
)
returns gateledger_private.condition
language plpgsql stable
as $$
declare
  v_any_word constant text := E'\x02\x1a*\x03';
  v_value text;
  v_parsed text[];
  v_pattern text;
begin
  for v_value in select jsonb_array_elements_text(written -> 'values') loop
    v_parsed := gateledger_private.shell_commands(v_value);
    if cardinality(v_parsed) is distinct from 1
      or exists (select from gateledger_private.shell_tokens(v_value) where kind in ('r', 'R'))
    then
      perform gateledger_private.policy_fault(place,
        format('the pattern %s is not the words of one command', gateledger_private.quoted(v_value)),
        'Give each command a pattern of its own, with no operator, variable or redirect.');
    end if;

    v_pattern := regexp_replace(v_parsed[1], E'(.)\x02\x1a[*]\x03$', E'\\1');
    if condition.permits and v_pattern = v_any_word then
      condition.likes := condition.likes || '%'::text;
    elsif condition.permits and strpos(v_pattern, E'\x1a') = 0 then
      condition.likes := condition.likes
        || concat(gateledger_private.like_literal(v_pattern), case when v_pattern <> v_parsed[1] then '%' end);
    elsif not condition.permits and strpos(replace(v_pattern, E'\x1a*\x03', ''), E'\x1a') = 0 then
      v_pattern := regexp_replace(v_pattern, E'^\x02[^\x03]*/', E'\x02');
      -- Most steps do not so much as mention the program.
      condition.likes := condition.likes
        || ('%' || gateledger_private.words_like(split_part(substr(v_pattern, 2), E'\x03', 1) || E'\x03'));
    else
      perform gateledger_private.policy_fault(place,
        format('the pattern %s has a glob or a brace', gateledger_private.quoted(v_value)),
        case when condition.permits then 'Here * can only be the last word, as in "git log *".'
          else 'Here a word can only end in *, as in "git --output*".' end || ' Quote one that is meant as text.');
    end if;
    condition.texts := condition.texts || v_pattern;
  end loop;
  return condition;
end
$$;

comment on function gateledger_private.compile_command is 'Checks the patterns, and gives them as LIKE patterns.';

create or replace function gateledger_private.runs_pattern(command text, pattern text, is_plain boolean)
returns boolean
language plpgsql immutable
as $$
declare
  v_short_options constant text := E'\x02-([A-Za-z]{1,4})\x03';
  v_bare text collate "C" := regexp_replace(command collate "C", E'^\x02[^\x03]*/', E'\x02');
  v_like text := gateledger_private.words_like(pattern);
  v_letters text;
begin
  if v_bare like v_like then
    return true;
  end if;

  -- -rf is also -fr, and -r -f. The options of find are words, however short.
  if pattern collate "C" ~ v_short_options and pattern not like E'\x02find\x03%'
    and v_bare like gateledger_private.words_like(regexp_replace(pattern collate "C", v_short_options, '', 'g'))
  then
    select string_agg(bundle[1], '') into v_letters
    from regexp_matches(pattern collate "C", v_short_options, 'g') bundle;
    select translate(v_letters, coalesce(string_agg(bundle[1], ''), ''), '') into v_letters
    from regexp_matches(v_bare, v_short_options, 'g') bundle;
    if v_letters = '' then
      return true;
    end if;
    -- A longer word may be a bundle of options too, or be one option.
    select translate(v_letters, coalesce(string_agg(bundle[1], ''), ''), '') into v_letters
    from regexp_matches(v_bare, E'\x02-([A-Za-z0-9]+)', 'g') bundle;
    if v_letters = '' then
      return null;
    end if;
  end if;

  -- A known reader runs none of its words. Another program may.
  if not is_plain and (command like '%' || v_like or command like '%/' || substr(v_like, 2)) then
    return null;
  -- A pattern may start with a file or an option, as .env and /etc/shadow do. Those bind a reader too.
  elsif (pattern collate "C" ~ E'^\x02([-~]|[^\x03]*[.])' and command like '%' || v_like)
    or replace(command, '/bin/', '') like '%/' || substr(v_like, 2)
  then
    return null;
  -- The shell expands a glob after policy has looked.
  elsif strpos(command, E'\x1a') > 0
    and (not is_plain or pattern like E'\x02.%'
      or v_bare like gateledger_private.words_like(split_part(pattern, E'\x03', 1) || E'\x03'))
    and (length(command) > 2048 or gateledger_private.glob_may_hold(command, pattern))
  then
    return null;
  end if;
  return false;
end
$$;

comment on function gateledger_private.runs_pattern is
  'Whether a simple command is a pattern''s program, in any folder, with its words. Null when it could come to be.';

create or replace function gateledger_private.stopping_command_holds(
  condition gateledger_private.condition, steps gateledger_private.step[]
)
returns boolean
language plpgsql stable
as $$
declare
  v_step gateledger_private.step;
  v_command text;
  v_pattern text;
  v_holds boolean := false;
  v_program_is_named boolean := false;
  v_has_redirect boolean := false;
  v_has_document boolean := false;
begin
  foreach v_step in array steps loop
    if v_step.command is null and v_step.is_plain then
      v_has_redirect := v_has_redirect or cardinality(v_step.reads || v_step.writes) > 0 or v_step.doubt is not null;
      v_has_document := v_has_document or v_step.text = 'a here-document';
      continue;
    end if;

    foreach v_command in array v_step.command || v_step.wrapped loop
      if v_command is null then
        v_holds := null;
      elsif v_command like any (condition.likes) or strpos(v_command, E'\x1a') > 0 then
        v_program_is_named := v_program_is_named or v_command like any (condition.likes);
        foreach v_pattern in array condition.texts loop
          v_holds := v_holds or gateledger_private.runs_pattern(v_command, v_pattern, v_step.is_plain);
        end loop;
        exit when v_holds;
      end if;
    end loop;
    exit when v_holds;
  end loop;

  -- Any program may hand a here-document to a shell that it names, as docker exec does.
  if v_has_document then
    perform from unnest(steps) s, unnest(gateledger_private.command_words(s.command)) word
    where not s.is_plain and gateledger_private.known_programs() -> split_part(word, '/', -1) ->> 'kind' = 'shell';
    if found then
      return v_holds or null;
    end if;
  end if;

  -- A redirect gives a program a file that is none of its words, so "cat .env" may be spelt "cat < .env".
  return v_holds or case when not (v_has_redirect and v_program_is_named) then false end;
end
$$;

comment on function gateledger_private.stopping_command_holds is
  'Whether some step runs a pattern: itself, or through a wrapper.';

create or replace function gateledger_private.command_holds(
  condition gateledger_private.condition, value jsonb, call gateledger_private.policy_call
)
returns boolean
language plpgsql stable
as $$
declare
  v_steps gateledger_private.step[];
  v_step gateledger_private.step;
  v_holds boolean := true;
begin
  if condition.key is distinct from call.steps_key or value = 'null' then
    v_steps := gateledger_private.command_steps(value);
  elsif condition.permits and call.focus is not null then
    v_steps := call.steps[call.focus:call.focus];
  elsif call.has_capitals and (call.steps[1]).command is null and not (call.steps[1]).is_plain then
    -- A second spelling of the key puts the call in doubt, and what the first spelling runs is still rejected.
    v_steps := gateledger_private.command_steps(value);
  else
    v_steps := call.steps;
  end if;
  if not condition.permits then
    return gateledger_private.stopping_command_holds(condition, v_steps);
  end if;

  foreach v_step in array v_steps loop
    continue when v_step.command like any (condition.likes);
    if v_step.command is null and not v_step.is_plain then
      v_holds := null;
    -- A glob may match once the shell has expanded it.
    elsif strpos(v_step.command, E'\x1a') > 0 and exists (
      select from unnest(condition.texts) pattern where starts_with(pattern, split_part(v_step.command, E'\x1a', 1))
    ) then
      v_holds := null;
    else
      return false;
    end if;
  end loop;
  return v_holds;
end
$$;

comment on function gateledger_private.command_holds is 'Whether shell text or an argument list matches the patterns.';
