-- From entries to the words that they are filed under.

create or replace function gateledger_private.split_words(folded text)
returns text[]
language sql immutable parallel safe
-- Paths, numbers and hashes stay whole. A backslash stays on the piece that it starts, so that word_forms can tell
-- JSON's \n from the letter. Nested replace() is far faster than translate() or a regular expression.
return string_to_array(
  replace(replace(replace(replace(folded collate "C", '"', ' '), ',', ' '), '`', ' '), '\', ' \'),
  ' '
);

comment on function gateledger_private.split_words is
  'A text cut at every separator, empty pieces included. A change to it needs a migration that rebuilds the index.';

create or replace function gateledger_private.bare_word(piece text)
returns text
language sql immutable strict parallel safe
return btrim(piece, '.:;()[]{}<>''!?*/\');

comment on function gateledger_private.bare_word is
  'A piece of text without the punctuation around it. A change to it needs a migration that rebuilds the index.';

create or replace function gateledger_private.cut_at_ids(folded text)
returns text
language sql immutable strict parallel safe
return regexp_replace(folded collate "C", '([a-z])/([0-9])', '\1 \2', 'g');

comment on function gateledger_private.cut_at_ids is
  'Makes "pull/722" two words, or every URL would be a long new word in the vocabulary. A change to it needs a migration
  that rebuilds the index.';

create or replace function gateledger_private.word_forms(piece text)
returns text[]
language sql immutable parallel safe
-- Each form is a part of the piece, so whatever is found in a form is in the entry. "lib/cart_total.py:" gives
-- lib/cart_total.py, lib, cart, total and py. "\nfix" gives nfix and fix.
return case
  when piece collate "C" ~ '^[a-z0-9 ]*$' then array[piece]
  else string_to_array(gateledger_private.cut_at_ids(gateledger_private.bare_word(piece)), ' ')
  || regexp_split_to_array(
    regexp_replace(piece collate "C", '^\\[nrt]', ''),
    -- The punctuation of ASCII, Latin-1, typography and CJK.
    '[\u0001-\u002f\u003a-\u0060\u007b-\u00bf\u2000-\u206f\u3000-\u3003\uff01-\uff0f]+'
  )
end;

comment on function gateledger_private.word_forms is
  'The words that a piece is filed under, some perhaps empty or repeated. A change to it needs a migration
  that rebuilds the index.';

-- A posting says that an entry holds a word. It is one number, so that postings sort by id: the decision's id, then
-- six bits for the entry's length on a log scale, then four for how often the word occurs. Ranking needs all three.

create or replace function gateledger_private.posting(id bigint, bytes integer, occurrences bigint)
returns bigint
language sql immutable parallel safe
return id * 1024 + least(round(3 * ln(greatest(bytes, 1)::float8) / ln(2::float8))::integer, 63) * 16
  + least(occurrences, 15);

create or replace function gateledger_private.posted_id(posting bigint)
returns bigint
language sql immutable strict parallel safe
return posting >> 10;

create or replace function gateledger_private.posted_bytes(posting bigint)
returns float8
language sql immutable strict parallel safe
return 2::float8 ^ (((posting >> 4) & 63)::float8 / 3);

create or replace function gateledger_private.posted_occurrences(posting bigint)
returns integer
language sql immutable strict parallel safe
return (posting & 15)::integer;

create or replace function gateledger_private.folded_entries(ids bigint[])
returns gateledger_private.folded_entry[]
language plpgsql stable
as $$
begin
  return array(
    select (d.id, d.gate, gateledger_private.fold(d.payload::text))::gateledger_private.folded_entry
    from gateledger_private.gate_decisions d where d.id = any (ids) order by d.id
  );
end
$$;

comment on function gateledger_private.folded_entries is
  'Some decisions'' entries as a search sees them, oldest first.';

create or replace function gateledger_private.pieces_of(entries gateledger_private.folded_entry[])
returns table (piece text, gate text, postings bigint[])
language sql immutable parallel safe
begin atomic
  -- Only the start of a long entry is cut up, which bounds the words that one entry can add to the vocabulary.
  select p.piece, e.gate, array_agg(e.posting + least(p.occurrences, 15))
  from (
    select e.gate, gateledger_private.posting(e.id, octet_length(e.folded), 0) as posting,
      case when octet_length(e.folded) > 65536 then left(e.folded, 65536) else e.folded end as start
    from unnest(entries) e offset 0
  ) e, lateral (
    select s.piece, count(*) from (select unnest(gateledger_private.split_words(e.start))) s (piece) group by s.piece
  ) p (piece, occurrences)
  group by p.piece, e.gate
  union all
  select ' ', e.gate, array_agg(gateledger_private.posting(e.id, octet_length(e.folded), 1))
  from unnest(entries) e where octet_length(e.folded) > 65536 group by e.gate;
end;

comment on function gateledger_private.pieces_of is
  'The distinct pieces of some entries, with their postings. One space marks an entry that has more than they show.';

create or replace function gateledger_private.words_of(entries gateledger_private.folded_entry[])
returns gateledger_private.word_postings[]
language plpgsql immutable
-- The planner cannot know how many words there are. Hashing suits any number,
-- and was a tenth quicker for 60 entries.
set enable_sort = off
set work_mem = '48MB'
-- Compiling it for the batches of 6,000 entries took half a second.
set jit = off
as $$
begin
  return array(
    select (
      w.word, w.gate, case when w.is_one_piece then w.postings else array(
        -- An entry that has the word in several pieces gets one posting, which counts them all.
        select (p & -16) + least(sum(gateledger_private.posted_occurrences(p)), 15)
        from (select unnest(w.postings)) u (p) group by p & -16
      ) end
    )::gateledger_private.word_postings
    from (
      select f.word, f.gate, array_agg(f.posting) as postings, count(*) = max(f.holders) as is_one_piece
      from (
        select form.word, p.gate, cardinality(p.postings) as holders, unnest(p.postings) as posting
        from gateledger_private.pieces_of(entries) p, lateral (
          select distinct case when octet_length(word) > 1000 then ' ' else word end
          from (select unnest(gateledger_private.word_forms(p.piece))) u (word) where word <> ''
        ) form (word)
      ) f
      group by f.word, f.gate
    ) w
  );
end
$$;

comment on function gateledger_private.words_of is
  'The words of some entries. One space, which no word can be, marks an entry that has more than its words show: a word
  of over 1,000 bytes, or text past its first 65,536 characters.';
