create or replace function gateledger_private.glob_may_be(word text, wanted text, as_program boolean)
returns boolean
language plpgsql immutable
as $$
declare
  v_word text := case when as_program then split_part(word, '/', -1) else word end;
  v_stem text := split_part(wanted, E'\x1a', 1);
  v_head text := split_part(v_word, E'\x1a', 1);
begin
  if as_program and word like E'%\x1a{%/%\x1a}%' then
    return true;
  elsif as_program and v_word = E'\x1a*' then
    return false;  -- Or "ls *" might hold any program at all.
  elsif v_word = v_head then
    return v_word = wanted or (wanted <> v_stem and starts_with(v_word, v_stem));
  elsif v_word ~ E'^\x1a[*?]' and v_stem ~ '^[/~]' then
    return false;  -- A file's name has no slash, and its ~ is not expanded.
  elsif wanted <> v_stem then
    return starts_with(v_head, v_stem) or starts_with(v_stem, v_head);
  end if;
  return starts_with(wanted, v_head)
    and starts_with(reverse(wanted), reverse(substr(split_part(v_word, E'\x1a', -1), 2)));
end
$$;

comment on function gateledger_private.glob_may_be is
  'Whether the shell could turn a word into a pattern''s word, going by what stands before and after its globs.';

create or replace function gateledger_private.glob_may_hold(command text, pattern text)
returns boolean
language plpgsql immutable
as $$
declare
  v_wanted text[] := gateledger_private.command_words(pattern);
  v_next integer := 1;
  v_word text;
begin
  foreach v_word in array gateledger_private.command_words(command) loop
    while gateledger_private.glob_may_be(v_word, v_wanted[v_next], v_next = 1) loop
      v_next := v_next + 1;
      if v_next > cardinality(v_wanted) then
        return true;
      end if;
      -- One glob can become several words, as {push,--force} does.
      exit when strpos(v_word, E'\x1a') = 0;
    end loop;
  end loop;
  return false;
end
$$;

comment on function gateledger_private.glob_may_hold is
  'Whether a simple command could hold a pattern''s words in order, once its globs and braces are expanded.';
