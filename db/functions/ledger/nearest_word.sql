create or replace function gateledger_private.nearest_word(word text)
returns text
language plpgsql stable strict
as $$
declare
  v_word text collate "C" := gateledger_private.bare_word(gateledger_private.fold(nearest_word.word));
  v_half integer := (length(v_word) - 1) / 2;
  -- One slip leaves one of the halves whole. Trigrams find a short half only at an end of a word.
  v_loose text := case when v_half >= 3 then '%' else '' end;
  v_start text := v_loose || gateledger_private.like_literal(left(v_word, v_half)) || '%';
  v_end text := '%' || gateledger_private.like_literal(right(v_word, v_half));
  v_queued text[];
begin
  if length(v_word) not between 4 and 200 then
    return null;
  end if;
  v_queued := array(
    select unnest(gateledger_private.word_forms(p.piece))
    from (
      select unnest(gateledger_private.split_words(left(e.folded, 65536)))
      from unnest(gateledger_private.folded_entries((gateledger_private.queued_decisions(null))[:256])) e
    ) p (piece)
    where strpos(p.piece, left(v_word, v_half)) > 0 or strpos(p.piece, right(v_word, v_half)) > 0
    limit 20000
  );

  return (
    select spelling
    from (
      (select v.word, v.entries from gateledger_private.vocabulary v
        where v.word like v_start and v.gate <> 'tool_call' limit 2000)
      union all
      (select v.word, v.entries from gateledger_private.vocabulary v
        where v.word like v_end and v.gate <> 'tool_call' limit 2000)
      union all
      select q.word, count(*) from unnest(v_queued) q (word) where q.word like v_start or q.word like v_end group by 1
    ) known,
      -- A file's name is compared without its folders.
      lateral (select case when strpos(v_word, '/') > 0 then known.word else split_part(known.word, '/', -1) end)
        s (spelling),
      gateledger_private.edit_distance(v_word, spelling) distance
    where abs(length(spelling) - length(v_word)) <= 2 and distance <= case when length(v_word) > 4 then 2 else 1 end
    order by distance, known.entries desc, spelling
    limit 1
  );
end
$$;

comment on function gateledger_private.nearest_word is
  'The word of the ratings that a misspelt one most likely meant, or null when none is within a slip of it.';
