-- A simple command is kept as one string, so that LIKE can match it. Each word stands between the control characters
-- STX and ETX, and SUB goes before each glob or brace character that is not quoted. Text that holds control
-- characters of its own is never read. With those three drawn as < > and !,
--
--   git log '*.py' | wc -l *.md    is    {<git><log><*.py>, <wc><-l><!*.md>}

create or replace function gateledger_private.may_end_elsewhere(body text, rest text)
returns boolean
language sql immutable
return (
  select unpaired ~ '\).*["`$]|\\(\n|$)' or (body ~ '[''"`(\\]' and strpos(rest, ')') > 0)
  from regexp_replace(body collate "C", $regex$(?x)
    (?<!\\) \( (?: [^()'"`\\\n] | `[^()'"`\\\n]*` | "[^()'"`\\\n]*" | \([^()'"`\\\n]*\) )* \)
  $regex$, '', 'g') unpaired
);

comment on function gateledger_private.may_end_elsewhere is
  'Whether macOS''s bash 3.2 could end a $(…) at another bracket, since it counts those in a here-document too.';

-- Only the tokens can tell whether "<<" is itself in quotes. So this leaves marks, which are outside the grammar in
-- quotes: EOT for the operator, ENQ for the end of its line, and ACK before the text of a "$(cat <<'EOF' … )".
create or replace function gateledger_private.without_here_documents(shell_text text)
returns text
language plpgsql immutable
set standard_conforming_strings = on
as $$
declare
  v_done text := '';
  v_rest text collate "C" := shell_text;
  v_found text[];  -- The first line, any "$(cat, the delimiter in its quotes, and what follows that.
  v_at integer;
  v_body text;
begin
  for v_count in 0..16 loop
    v_found := regexp_match(v_rest, '(("\$\(cat +)?<< *(''\w+''|"\w+")((?:[ \t|;&>][^\n]*)?))\n');
    if v_found is null then
      return v_done || v_rest;
    end if;
    v_at := strpos(v_rest, v_found[1] || E'\n');
    v_done := v_done || left(v_rest, v_at - 1);
    v_rest := substr(v_rest, v_at + length(v_found[1]));

    -- Shells differ over a line that only starts with the delimiter.
    v_at := strpos(v_rest, E'\n' || btrim(v_found[3], '''"'));
    v_body := substr(left(v_rest, v_at - 1), 2);
    v_rest := substr(v_rest, v_at + length(v_found[3]) - 1);
    if v_at = 0 or left(v_rest, 1) not in ('', E'\n') then
      return null;
    elsif v_found[2] is null then
      v_done := v_done || E'\x04' || v_found[4] || E'\x05';
      v_rest := substr(v_rest, 2);
    elsif v_found[4] = '' and starts_with(ltrim(v_rest, E' \t\n'), ')"') then
      v_done := v_done || E'\x06' || '''' || replace(rtrim(v_body, E'\n'), '''', '''\''''') || '''';
      v_rest := substr(ltrim(v_rest, E' \t\n'), 3);
      exit when gateledger_private.may_end_elsewhere(v_body, v_rest);
    else
      return null;
    end if;
  end loop;
  return null;
end
$$;

comment on function gateledger_private.without_here_documents is
  'Shell text with marks for its quoted here-documents. Null when one has no clear end, or there are over 16.';

create or replace function gateledger_private.shell_tokens(shell_text text)
returns table (n bigint, kind text, piece text)
language sql immutable
begin atomic
  select n,
    case
      when token = any ('{'',"\"","\\",$,`,(,),&}') or token like '<%>' then 'x'  -- Outside the grammar.
      when left(token, 1) in ('''', '"', '\') then 'w'  -- Part of a word, quoted.
      when left(token, 1) in (' ', E'\t') and ltrim(token, E' \t\\\n') = '' then '_'
      when token in ('&&', '||', '|') then '&'
      when token = ';' then ';'
      when left(token, 1) in (E'\n', E'\x05') then 'n'
      when token = E'\x04' then 'D'  -- A here-document.
      when token like '&>%/dev/null' then 'R'  -- Some shells read &> as "&", and then a redirect.
      when token like '&>%' then 'F'
      when token like any ('{%<&_,%>&_,%<%/dev/null,%>%/dev/null}') then 'r'  -- A redirect that opens no file.
      when token like any ('{%<%,%>%}') then 'f'  -- A redirect, whose file is the next word.
      when token in ('[', ']', '*', '?', '{', '}') then 'g'  -- Part of a word: a glob or a brace.
      when ltrim(token, '0123456789') = '' then 'd'  -- Part of a word: digits.
      when token like '#%' then 'h'  -- Part of a word, or the start of a comment.
      else 'w'
    end,
    case left(token, 1)
      when '''' then left(substr(token, 2), -1)
      when '"' then regexp_replace(left(substr(token, 2), -1), '\\([$`"\\])', '\1', 'g')
      when '\' then substr(token, 2)
      else token
    end
  from regexp_matches(shell_text collate "C", $regex$(?x)
      '[^'\x04-\x06]*' | "(?:[^"$`\\\x04-\x06]|\\[^\n\x04-\x06])*" | \\[^\n\x04-\x06]
    | (?:[ \t]+[0-9])? (?: (?:>>?|<)[ \t]*(?:/dev/null)? | [<>]&[0-9] ) | &>>?[ \t]*(?:/dev/null)?
    | <[0-9]*-[0-9]*>  # zsh's glob for a number
    | (?:\n[ \t]*\#[ \t][-[:alnum:] \t.,:/_+=@%]*)+\n  # comments that would do no harm if they were run
    | && | \|\| | [ \t]+(?:\\\n)? | [^][*?{}'"\\$`()<>&|; \t\n\x04-\x06]+ | .
  $regex$, 'g') with ordinality m (found, n), lateral (select found[1]) t (token);
end;

comment on function gateledger_private.shell_tokens is
  'Shell text cut into tokens, each with a letter for its kind and its text without quotes.';

create or replace function gateledger_private.shell_parts(shell_text text)
returns text[]
language plpgsql immutable
as $$
declare
  v_kinds text;
  v_pieces text;
begin
  if length(shell_text) > 16384 then
    return null;
  end if;

  -- Most commands are bare words with single spaces, and need no tokens.
  if shell_text collate "C" ~ '^[[:alnum:]_./:,@%+=~-]+(( | && | [|] |; )[[:alnum:]_./:,@%+=~-]+)*$' then
    return string_to_array(E'\x02' || replace(replace(replace(replace(shell_text, ' && ', E'\x03&&\x1e\x02'),
      ' | ', E'\x03|\x1e\x02'), '; ', E'\x03;\x1e\x02'), ' ', E'\x03\x02') || E'\x03', E'\x1e');
  elsif translate(shell_text, E'\t\n', '') collate "C" ~ '[[:cntrl:]]' then
    return null;
  elsif strpos(shell_text, '<<') > 0 then
    shell_text := gateledger_private.without_here_documents(shell_text);
  end if;

  -- A last echo of $? prints only a number.
  if strpos(shell_text, '$?') > 0
    and shell_text collate "C" ~ E'[^\\\\]([;\n]|&&|[|][|]) *echo ("[-\\w :=]*[$][?]"|[-\\w :=]*[$][?])$'
  then
    shell_text := case
      when shell_text like '%"' then left(shell_text, -3) || E'\\$?"' else left(shell_text, -2) || E'\\$\\?'
    end;
  end if;

  -- US parts words, and RS commands. SOH keeps an empty word from vanishing.
  select
    string_agg(case when ascii(piece) <= 32 and kind in ('r', 'f') then '_' || kind else kind end, '' order by n),
    string_agg(case
      when kind in ('_', 'r', 'R') then E'\x1f'
      when kind in ('f', 'F') then E'\x1f\x1d' || right(rtrim(piece, E' \t'), 1)
      when kind = 'D' then E'\x1f\x1d\x1f'
      when kind = '&' then E'\x1f' || piece || E'\x1e'
      when kind in (';', 'n') then E'\x1f;\x1e'
      when kind = 'g' then E'\x1a' || piece
      else E'\x01' || piece
    end, '' order by n)
  into v_kinds, v_pieces
  from gateledger_private.shell_tokens(case when shell_text like '#%' then E'\n' else '' end || shell_text);

  if v_kinds is null or v_kinds ~ $regex$(?x)
      x | ^[_n]*$
    | (^|[^wgdh])h                     # a comment
    | (^|[&;n])_*[&;rRfFD]             # an operator or a redirect with no command before it
    | &[_n]*$ | [fF]($|[^wgd])         # an operator with no command after it, or a redirect with no file
    | [gd][rRfFD] | [rR][wgdh]         # a redirect that runs into a word: 12>/dev/null, {fd}>&1, >/dev/null.txt
    | (R|F[wgdh]+[^wgdh&;n])[^&;n]*[wgdh]  # words after &>
  $regex$ then
    return null;
  end if;

  v_pieces := regexp_replace(v_pieces, E'[\x01\x1a\x1d][^\x1f]*', E'\x02\\&\x03', 'g');
  return array_remove(array_remove(string_to_array(translate(v_pieces, E'\x01\x1f', ''), E'\x1e'), ''), ';');
end
$$;

comment on function gateledger_private.shell_parts is
  'The simple commands in shell text, each with the operator after it. Null when the text is empty, too long or outside
  our small grammar. A redirect is a word of GS, < or >, and its file. A here-document is a word of GS alone, or ACK.';

create or replace function gateledger_private.shell_commands(shell_text text)
returns text[]
language sql immutable
return (
  select array_agg(rtrim(part, '&|;') order by n)
  from unnest(gateledger_private.shell_parts(shell_text)) with ordinality p (part, n)
  having not bool_or(part like any (array[E'%\x1d%', E'%\x06%']))
);

comment on function gateledger_private.shell_commands is
  'The simple commands in shell text. Null when it cannot be read, or has a here-document or a redirect to a file.';

create or replace function gateledger_private.command_words(command text)
returns text[]
language sql immutable strict
return regexp_split_to_array(substr(command, 2, length(command) - 2), E'\x03\x02');

comment on function gateledger_private.command_words is 'The words of a simple command.';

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
