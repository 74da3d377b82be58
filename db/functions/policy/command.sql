-- A command condition has two readings. Where a match permits the call, every simple command must be a pattern, word
-- for word. Otherwise it is enough that one holds a pattern's words in order. shell.sql explains the control
-- characters.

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
  v_patterns text[];
  v_like text;
  v_likes text[];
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
      v_likes := v_likes || '%'::text;
    elsif condition.permits and strpos(v_pattern, E'\x1a') = 0 then
      v_likes := v_likes || concat(gateledger_private.like_literal(v_pattern),
        case when v_pattern <> v_parsed[1] then '%' end);
    elsif not condition.permits and strpos(replace(v_pattern, E'\x1a*\x03', ''), E'\x1a') = 0 then
      v_pattern := regexp_replace(v_pattern, E'^\x02[^\x03]*/', E'\x02');
      v_like := replace(replace(gateledger_private.like_literal(substr(v_pattern, 2)), E'\x1a*\x03', '%'),
        E'\x03', E'\x03%');
      -- The program, with no folder or with one. Any word at all needs no second form.
      v_likes := v_likes || (E'%\x02' || v_like);
      if not starts_with(v_pattern, v_any_word) then
        v_likes := v_likes || ('%/' || v_like);
      end if;
    else
      perform gateledger_private.policy_fault(place,
        format('the pattern %s has a glob or a brace', gateledger_private.quoted(v_value)),
        case when condition.permits then 'Here * can only be the last word, as in "git log *".'
          else 'Here a word can only end in *, as in "git --output*".' end || ' Quote one that is meant as text.');
    end if;
    v_patterns := v_patterns || v_pattern;
  end loop;
  condition.likes := v_likes;
  condition.texts := v_patterns;
  return condition;
end
$$;

comment on function gateledger_private.compile_command is 'Checks the patterns, and gives them as LIKE patterns.';

create or replace function gateledger_private.commands_of(value jsonb)
returns text[]
language plpgsql immutable
as $$
declare
  v_commands text[];
  v_command text;
  v_program text;
begin
  if jsonb_typeof(value) = 'string' then
    v_commands := gateledger_private.shell_commands(value #>> '{}');
    -- A first word that is a keyword, an assignment or a glob does not say what runs.
    foreach v_command in array coalesce(v_commands, '{}') loop
      v_program := substr(split_part(v_command, E'\x03', 1), 2);
      if v_program like any (array['%=%', E'%\x1a%']) or v_program = any ('{
        "", !, if, then, elif, else, fi, for, while, until, do, done, case, esac, in, select, function, coproc, time,
        let, export, declare, typeset, local, readonly, nameref
      }') then
        return null;
      end if;
    end loop;
    return v_commands;
  elsif jsonb_typeof(value) = 'array' and length(value::text) <= 16384 then
    return (
      select array[string_agg(E'\x02' || (word #>> '{}') || E'\x03', '' order by n)]
      from jsonb_array_elements(value) with ordinality w (word, n)
      having bool_and(jsonb_typeof(word) = 'string' and translate(word #>> '{}', E'\t\n\r', '') !~ E'[\x01-\x1f]')
    );
  end if;
  return null;
end
$$;

comment on function gateledger_private.commands_of is
  'The simple commands of shell text, or the one of an argument list. Null when that is in doubt.';

create or replace function gateledger_private.command_holds(condition gateledger_private.condition, value jsonb)
returns boolean
language plpgsql stable
as $$
declare
  v_commands text[] := gateledger_private.commands_of(value);
  v_likes text[] := condition.likes;
  v_permits boolean := condition.permits;
  v_command text;
  v_in_doubt boolean;
begin
  if v_commands is null then
    return null;
  end if;

  foreach v_command in array v_commands loop
    continue when v_permits = (v_command like any (v_likes)) and (v_permits or strpos(v_command, E'\x1a') = 0);

    if not v_permits and v_command like any (v_likes) then
      return true;
    elsif strpos(v_command, E'\x1a') = 0 then
      return false;
    -- What is left has a glob and did not match as it stands. It may once the shell has expanded it.
    elsif v_in_doubt or length(value #>> '{}') > 2048 or exists (
      select from unnest(condition.texts) pattern
      where case
        when v_permits then starts_with(pattern, split_part(v_command, E'\x1a', 1))
        else gateledger_private.glob_may_hold(v_command, pattern)
      end
    ) then
      v_in_doubt := true;
    elsif v_permits then
      return false;
    end if;
  end loop;
  return case when v_in_doubt is null then v_permits end;
end
$$;

comment on function gateledger_private.command_holds is 'Whether shell text or an argument list matches the patterns.';
