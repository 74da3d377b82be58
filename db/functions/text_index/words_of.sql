create or replace function gateledger_private.words_of(entries gateledger_private.folded_entry[])
returns gateledger_private.word_postings[]
language plpgsql immutable
-- The planner cannot know how many words there are. Hashing suits any number.
set enable_sort = off
set work_mem = '48MB'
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
