-- The step of a program that only reads. views/programs.sql holds what is known of each.

create or replace function gateledger_private.option_of(options jsonb, word text, out roles text[], out value text)
language plpgsql immutable
as $$
declare
  v_role text := options ->> split_part(word, '=', 1);
begin
  -- A glob or a brace could leave an option without its value, as -e{a,} does. It cannot take away an =.
  if strpos(word, E'\x1a') > 0 and (v_role is null or word not like '--%') then
    return;
  elsif v_role is not null and (word like '--%' or strpos(word, '=') = 0) then
    roles := array[v_role];
    value := case when strpos(word, '=') > 0 then substr(word, strpos(word, '=') + 1) end;
  elsif rtrim(word, '0123456789') = '-' then
    roles := case when options ? '-0' then '{flag}'::text[] end;
  elsif word like '-_%' then
    -- Letters may share a dash, until one takes the rest for its value.
    for v_at in 2..least(length(word), 16) loop
      v_role := options ->> ('-' || translate(substr(word, v_at, 1), '123456789', '000000000'));
      exit when v_role is null or v_role in ('next', 'end');
      roles := roles || v_role;
      value := nullif(substr(word, v_at + 1), '');
      if value is null or v_role not in ('flag', 'all', 'tree', 'list', 'script') then
        return;
      end if;
    end loop;
    roles := null;
  end if;
end
$$;

comment on function gateledger_private.option_of is
  'The roles of the options in a word, and the value that is joined to them. No roles when any is unknown.';

-- A doubt is stored in the reason, where redaction would not know a piece of a secret. So it quotes no other word.
create or replace function gateledger_private.option_doubt(word text)
returns text
language sql immutable
return 'has an option that is not known to be harmless'
  || coalesce(': ' || substring(word collate "C" from '^(--[a-z][a-z0-9-]{0,22}|-[A-Za-z]{1,7})(?:=|$)'), '');

comment on function gateledger_private.option_doubt is 'Doubt about an option, with its name if that is a plain one.';

create or replace function gateledger_private.reader_step(
  step gateledger_private.step, program jsonb, words text[], site gateledger_private.site
)
returns gateledger_private.step
language plpgsql immutable
as $$
declare
  v_options jsonb := program -> 'options';
  v_reach text := program ->> 'kind';
  v_wants_first boolean := program ? 'first_word';
  v_in_options boolean := v_wants_first or v_reach <> 'printed';
  v_most integer := (program ->> 'most_words')::integer;
  v_option record;
  v_role text;  -- Of an option that waits for its value.
  v_operands text[];
  v_names text[];
  v_word text;
begin
  foreach v_word in array words loop
    -- BSD's programs take all that follows a file for files, and its uniq would write to one.
    if v_operands is not null and v_in_options and (v_role is not null or v_word like '-_%')
      and v_reach in ('files', 'names') and program ->> 'name' not like 'git %'
    then
      v_operands := v_operands || v_word;
    end if;

    if v_role is not null then
      -- A glob may become several words. Some programs look for their long options before all else.
      if strpos(v_word, E'\x1a') > 0 or (v_word like '--%' and v_role <> 'pattern') then
        step.doubt := 'has an option whose value may be taken for something else';
        return step;
      end if;
    elsif v_in_options and v_options ->> v_word = 'flag' then
      continue;
    elsif v_in_options and v_word like '-_%' then
      v_option := gateledger_private.option_of(v_options, v_word);
      continue when v_option.roles <@ '{flag}';
      if v_option.roles is null then
        step.doubt := gateledger_private.option_doubt(v_word);
        return step;
      end if;

      v_in_options := v_option.roles <> '{end}';
      v_reach := case
        when 'tree' = any (v_option.roles) or v_reach = 'tree' then 'tree'
        when 'all' = any (v_option.roles) or (v_reach = 'shallow' and 'only' = any (v_option.roles)) then 'all'
        else v_reach
      end;
      v_wants_first := v_wants_first and not v_option.roles && '{pattern,tree}';
      v_most := case when 'list' <> all (v_option.roles) then v_most end;
      v_role := v_option.roles[cardinality(v_option.roles)];
      if v_role not in ('value', 'next', 'pattern', 'only', 'except') then
        v_role := null;
      end if;
      v_word := replace(v_option.value, E'\x1a', '');
      continue when v_word is null;
    elsif v_in_options and v_word like E'\x1a%' and program -> 'has_no_bad_option' = 'false' then
      step.doubt := 'has a glob that could match a file named like an option';
      return step;
    else
      v_operands := v_operands || v_word;
      v_in_options := v_in_options and v_reach <> 'printed';
      continue;
    end if;

    -- For rg, a glob that starts with ! only leaves files out.
    if v_role = 'only' and not (v_word like '!%' and program ->> 'kind' = 'unignored') then
      v_names := v_names || gateledger_private.names_matching(v_word);
    elsif v_role = 'except' then
      v_names := coalesce(v_names, '{*}');
    end if;
    v_role := null;
  end loop;

  if v_wants_first and v_operands is not null then
    if strpos(v_operands[1], E'\x1a') > 0 or v_operands[1] !~ (program ->> 'first_word') then
      step.doubt := 'has a pattern or script that is not known to be harmless';
      return step;
    end if;
    v_operands := nullif(v_operands[2:], '{}');
  end if;
  if v_most is not null
    and (cardinality(v_operands) > v_most or strpos(array_to_string(v_operands, ''), E'\x1a') > 0)
  then
    step.doubt := 'has more words than are known to be harmless';
    return step;
  end if;

  step.is_plain := true;
  return gateledger_private.with_operands(step, program ->> 'name', v_operands, site, v_reach, v_names);
end
$$;

comment on function gateledger_private.reader_step is
  'The step of a known reader. If it may do more than read, the step is not plain, and its doubt lacks the name.';

create or replace function gateledger_private.with_operands(
  step gateledger_private.step, program text, operands text[], site gateledger_private.site, reach text, names text[]
)
returns gateledger_private.step
language plpgsql immutable
as $$
declare
  v_is_git boolean := program like 'git %';
  v_word text;
begin
  if v_is_git then
    step.reads := array[site.folder];
    if site.folder is null then
      step.reads := null;
      step.doubt := 'it is not known which folder it runs in';
    elsif reach = 'tracked' then
      -- From any folder, git shows the whole repository.
      step.searches := array[
        case when starts_with(site.folder, site.root || '/') then site.root else site.folder end || '/**'];
    end if;
  elsif operands is null and reach in ('names', 'tree', 'unignored', 'all') then
    operands := '{.}';
  end if;
  if operands is null then
    return step;
  end if;

  foreach v_word in array operands loop
    if reach in ('printed', 'text') then
      continue when strpos(v_word, E'\x1a') = 0;
      step := gateledger_private.with_path(step, v_word, site, 'names');
    elsif v_is_git then
      step := gateledger_private.with_git_path(step, v_word, site, replace(reach, 'tracked', 'files'));
    elsif v_word <> '/dev/null' and (v_word <> '-' or reach <> 'files') then
      step := gateledger_private.with_path(step, v_word, site, reach, names);
    end if;
  end loop;

  -- Given a path outside its repository, git diff compares two folders whole. Any folder may be a repository's top.
  if program = 'git diff' and (cardinality(operands) > 1 or strpos(operands[1], E'\x1a') > 0) then
    if gateledger_private.ignores_nothing(site.folder, site) or exists (
      select from unnest(operands) word
      where not starts_with(gateledger_private.real_path(word, site) || '/', site.folder || '/')
    ) then
      foreach v_word in array operands loop
        step := gateledger_private.with_path(step, v_word, site, 'all');
      end loop;
    end if;
  end if;
  return step;
end
$$;

comment on function gateledger_private.with_operands is 'A reader''s step with the paths of its words.';
