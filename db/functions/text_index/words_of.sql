create or replace function gateledger_private.words_of(entries gateledger_private.folded_entry[])
returns gateledger_private.word_postings[]
language plpgsql immutable
-- The planner cannot know how many words there are. Hashing suits any number.
set enable_sort = off
set enable_nestloop = off
set work_mem = '24MB'
set jit = off
as $$
declare
  -- This bounds the words that one entry can add to the vocabulary.
  v_longest constant integer := 65536;
begin
  return array(
    with pieces as materialized (
      select e.gate, e.entry, (e.counted).*
      from (
        select e.gate, gateledger_private.posting(e.id, octet_length(e.folded), 0) as entry, unnest(array(
          select (piece, count(*))::gateledger_private.counted_piece
          from (
            select unnest(gateledger_private.split_words(
              case when octet_length(e.folded) > v_longest then left(e.folded, v_longest) else e.folded end))
            union all
            select ' ' where octet_length(e.folded) > v_longest
          ) p (piece)
          where piece <> ''
          group by piece
        )) as counted
        from unnest(entries) e
      ) e
    ), forms as materialized (
      select distinct f.piece, case when octet_length(f.word) > 1000 then ' ' else f.word end as word
      from (
        select d.piece, unnest(gateledger_private.word_forms(d.piece)) as word from (select distinct piece from pieces) d
      ) f
      where f.word <> ''
    )
    select (c.word, c.gate, array_agg(c.entry + least(c.occurrences, 15)))::gateledger_private.word_postings
    from (
      select f.word, p.gate, p.entry, sum(p.occurrences) as occurrences
      from pieces p join forms f on f.piece = p.piece
      group by f.word, p.gate, p.entry
    ) c
    group by c.word, c.gate
  );
end
$$;

comment on function gateledger_private.words_of is
  'The words of some entries. One space, which no word can be, marks an entry that has more than its words show: a word
  of over 1,000 bytes, or text past its first 65,536 characters.';
