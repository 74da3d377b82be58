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
