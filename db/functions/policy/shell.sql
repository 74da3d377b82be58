-- A simple command is kept as one string, so that LIKE can match it. Each word stands between the control characters
-- STX and ETX, and SUB goes before each glob or brace character that is not quoted. Text that holds control
-- characters of its own is never read. With those three drawn as < > and !,
--
--   git log '*.py' | wc -l *.md    is    {<git><log><*.py>, <wc><-l><!*.md>}

create or replace function gateledger_private.shell_tokens(shell_text text)
returns table (n bigint, kind text, piece text)
language sql immutable
begin atomic
  select n,
    case
      when token ~ '^([''"].*[''"]|\\.)$' then 'w'  -- Part of a word, quoted.
      when token ~ '^[ \t]+$' then '_'
      when token in ('&&', '||', '|') then '&'
      when token = ';' then ';'
      when token = E'\n' then 'n'
      when token ~ '^&>' then 'R'  -- A redirect that some shells read as "&", and then a redirect.
      when token ~ '[<>].' then 'r'
      when token ~ '^[][*?{}]$' then 'g'  -- Part of a word: a glob or a brace.
      when token ~ '^[0-9]+$' then 'd'  -- Part of a word: digits.
      when token ~ '^#' then 'h'  -- Part of a word, or the start of a comment.
      when token ~ '^[''"\\$`()<>&]$' then 'x'  -- Outside the grammar.
      else 'w'
    end,
    case left(token, 1)
      when '''' then left(substr(token, 2), -1)
      when '"' then regexp_replace(left(substr(token, 2), -1), '\\([$`"\\])', '\1', 'g')
      when '\' then substr(token, 2)
      else token
    end
  from regexp_matches(shell_text collate "C", $regex$(?x)
      '[^']*' | "(?:[^"$`\\]|\\[^\n])*" | \\[^\n]
    | (?:[ \t]+[0-9])? (?: (?:>>?|<)[ \t]*/dev/null | [<>]&[0-9] ) | &>>?[ \t]*/dev/null
    | && | \|\| | [ \t]+ | [^][*?{}'"\\$`()<>&|; \t\n]+ | .
  $regex$, 'g') with ordinality m (found, n), lateral (select found[1]) t (token);
end;

comment on function gateledger_private.shell_tokens is
  'Shell text cut into tokens, each with a letter for its kind and its text without quotes.';

create or replace function gateledger_private.shell_commands(shell_text text)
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
    return string_to_array(E'\x02' || replace(replace(replace(replace(shell_text,
      ' && ', E'\x03;\x02'), ' | ', E'\x03;\x02'), '; ', E'\x03;\x02'), ' ', E'\x03\x02') || E'\x03', ';');
  elsif translate(shell_text, E'\t\n', '') collate "C" ~ '[[:cntrl:]]' then
    return null;
  end if;

  -- US parts words, and RS commands. SOH keeps an empty word from vanishing.
  select string_agg(kind, '' order by n), string_agg(
    case
      when kind in ('_', 'r', 'R') then E'\x1f'
      when kind in ('&', ';', 'n') then E'\x1e'
      when kind = 'g' then E'\x1a' || piece
      else E'\x01' || piece
    end, '' order by n)
  into v_kinds, v_pieces
  from gateledger_private.shell_tokens(shell_text);

  if v_kinds is null or v_kinds ~ $regex$(?x)
      x | ^[_n]*$
    | (^|[^wgdh])h          # a comment
    | (^|[&;n])_*[&;rR]     # an operator or a redirect with no command before it
    | &[_n]*$               # an operator with no command after it
    | [gd][rR] | r[wgdh]    # a redirect that runs into a word, as in 12>/dev/null, {fd}>&1 and >/dev/null.txt
    | R[_rR]*[wgdh]         # words after &>
  $regex$ then
    return null;
  end if;

  v_pieces := regexp_replace(v_pieces, E'[^\x1e\x1f]+', E'\x02\\&\x03', 'g');
  return array_remove(string_to_array(translate(v_pieces, E'\x01\x1f', ''), E'\x1e'), '');
end
$$;

comment on function gateledger_private.shell_commands is
  'The simple commands in shell text, or null when it is empty, too long or outside our small grammar.';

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
