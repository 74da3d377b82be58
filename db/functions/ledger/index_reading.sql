-- Reading the text index. Readers look at the queue too, so what they find never depends on how far indexing has got.

create or replace function gateledger_private.require_index()
returns void
language plpgsql stable
as $$
declare
  v_newest bigint := (select max(d.id) from gateledger_private.gate_decisions d);
begin
  -- Rows that arrive around the triggers, as on a logical subscriber, arrive last too. So the newest one tells.
  if v_newest is not null
    and not exists (select from gateledger_private.index_queue q where q.id = v_newest)
    and not exists (select from gateledger_private.text_packs p where p.pack = v_newest / 16 and v_newest = any (p.ids))
  then
    perform gateledger_private.fail('unavailable',
      'Decisions were added around the triggers, so a search would miss them.',
      'Run "select gateledger.rebuild_search()". On a logical subscriber, subscribe to the search tables too.');
  end if;
end
$$;

comment on function gateledger_private.require_index is
  'Refuses to answer from an index that lacks rows of the ledger.';

create or replace function gateledger_private.is_searched(gate text, wanted text)
returns boolean
language sql immutable parallel safe
return case when wanted is null then gate <> 'tool_call' else gate = wanted end;

comment on function gateledger_private.is_searched is
  'Whether a search covers a gate. One that names no gate covers all but tool_call.';

create or replace function gateledger_private.queued_decisions(gate text)
returns bigint[]
language plpgsql stable
as $$
begin
  return array(
    select q.id from gateledger_private.index_queue q
    where gateledger_private.is_searched(q.gate, queued_decisions.gate) order by q.id
  );
end
$$;

comment on function gateledger_private.queued_decisions is
  'The decisions of a search''s gates that are not yet indexed.';

create or replace function gateledger_private.stored_postings(known gateledger_private.vocabulary)
returns setof bigint
language sql stable parallel safe
begin atomic
  select unnest(known.postings)
  union all
  select run.base + unnest(run.offsets)
  from (
    select o.base, o.offsets from gateledger_private.older_postings o
    where known.entries > cardinality(known.postings) and o.word = known.word and o.gate = known.gate
    order by o.base desc
  ) run;
end;

comment on function gateledger_private.stored_postings is 'All of a word''s postings, the newest runs first.';

create or replace function gateledger_private.decisions_with_word_like(
  gate text, pattern text, effort integer, out ids bigint[], out is_complete boolean
)
language plpgsql stable
-- Which index can help depends on the gate and the pattern. Among 155,000 words, searches took a tenth longer without.
set plan_cache_mode = force_custom_plan
-- Any other value lets the index leave out matches.
set gin_fuzzy_search_limit = 0
-- With a lower cost, two letters, which have no trigram, are sought by reading the whole trigram index.
set random_page_cost = 4
set work_mem = '24MB'
as $$
declare
  -- A word costs about as much as ten postings.
  v_max_words integer := effort / 10;
begin
  with matching as materialized (
    -- By its share of its own gate, or a large gate's words would take all the effort and leave a small one unread.
    select v as known, v.entries,
      v.entries::float8 / (select t.entries from gateledger_private.indexed_totals t where t.gate = v.gate) as share
    from gateledger_private.vocabulary v
    where v.word like pattern and gateledger_private.is_searched(v.gate, decisions_with_word_like.gate)
    order by share desc limit v_max_words + 1
  ), taken as materialized (
    select m.known
    from (
      select m.known, sum(m.entries) over (order by m.share desc rows unbounded preceding) as postings
      from matching m limit v_max_words
    ) m
    where m.postings <= effort
  )
  select
    array(
      select distinct gateledger_private.posted_id(p) from taken t, gateledger_private.stored_postings(t.known) p
    ),
    (select count(*) from taken) = (select count(*) from matching)
  into ids, is_complete;
end
$$;

comment on function gateledger_private.decisions_with_word_like is
  'The indexed decisions that hold a word matching a LIKE pattern. It reads at most "effort" postings, those of the
  commonest words first, and says whether they were all.';

create or replace function gateledger_private.word_holders(gate text, word text)
returns bigint
language plpgsql stable
as $$
begin
  return (
    select coalesce(sum(v.entries), 0) from gateledger_private.vocabulary v
    where v.word = word_holders.word and gateledger_private.is_searched(v.gate, word_holders.gate)
  );
end
$$;

comment on function gateledger_private.word_holders is
  'How many of a search''s indexed entries hold exactly this word.';

create or replace function gateledger_private.phrase_candidates(gate text, pieces text[], entries integer)
returns bigint[]
language plpgsql stable
as $$
declare
  v_piece record;
  v_found record;
  v_ids bigint[];
begin
  -- A phrase is the end of a word, whole words, and the start of one. Its rarest pieces narrow the most.
  for v_piece in
    select concat(case n when 1 then '%' end, gateledger_private.like_literal(bare), case n
      when cardinality(pieces) then '%' end) as pattern
    from unnest(pieces) with ordinality p (piece, n), gateledger_private.bare_word(piece) bare,
      gateledger_private.word_holders(gate, bare) holders
    where bare <> '' and holders <= 0.9 * entries
    order by length(bare) < 3, holders, length(bare) desc, n
    limit 3
  loop
    v_found := gateledger_private.decisions_with_word_like(gate, v_piece.pattern, 2 * entries + 2000);
    continue when not v_found.is_complete;
    v_ids := case
      when v_ids is null then v_found.ids
      else array(select unnest(v_ids) intersect select unnest(v_found.ids))
    end;
    exit when cardinality(v_ids) < 20;
  end loop;
  return v_ids;
end
$$;

comment on function gateledger_private.phrase_candidates is
  'Of a search''s indexed entries, those whose words may hold a phrase, given as its pieces. Null means that any may.';

create or replace function gateledger_private.text_candidates(
  gate text, spelling text, out certain bigint[], out possible bigint[]
)
language plpgsql stable
as $$
declare
  v_pieces text[] := gateledger_private.split_words(gateledger_private.cut_at_ids(spelling));
  -- Past some postings for each entry, reading the entries is the shorter way.
  v_entries integer := (
    select least(coalesce(sum(t.entries), 0), 1000000) from gateledger_private.indexed_totals t
    where gateledger_private.is_searched(t.gate, text_candidates.gate)
  );
  v_found record;
begin
  if v_pieces <> array[gateledger_private.bare_word(spelling)] then
    certain := array[]::bigint[];
    possible := gateledger_private.phrase_candidates(gate, v_pieces, v_entries);
  elsif gateledger_private.word_holders(gate, spelling) > 0.99 * v_entries then
    -- The few entries without this very word are sooner read than every longer word is looked up.
    v_found := gateledger_private.decisions_with_word_like(
      gate, gateledger_private.like_literal(spelling), v_entries + 2000);
    certain := v_found.ids;
  else
    -- Such text lies inside one word, so every entry with such a word matches.
    v_found := gateledger_private.decisions_with_word_like(
      gate, '%' || gateledger_private.like_literal(spelling) || '%', 4 * v_entries + 2000);
    certain := v_found.ids;
    possible := case when v_found.is_complete then array[]::bigint[] end;
  end if;

  -- The entries that have more than their words show.
  if possible is not null then
    possible := possible || array(
      select gateledger_private.posted_id(p)
      from gateledger_private.vocabulary v, gateledger_private.stored_postings(v) p
      where v.word = ' ' and gateledger_private.is_searched(v.gate, text_candidates.gate)
    );
  end if;
end
$$;

comment on function gateledger_private.text_candidates is
  'What the index knows of a folded text: the decisions certain to hold it, and the others that may. Null means that any
  may.';

create or replace function gateledger_private.decisions_holding(spellings text[], among bigint[])
returns bigint[]
language plpgsql stable
-- Only a list that the plan knows is hashed. Otherwise a phrase in all of 15,000 entries took six times as long.
set plan_cache_mode = force_custom_plan
as $$
declare
  v_packs bigint[] := array(select distinct id / 16 from unnest(among) id order by 1);
begin
  return array(
    select entry.id
    from (
      select unnest(p.ids), unnest(p.texts) from gateledger_private.text_packs p where p.pack = any (v_packs)
      union all
      select q.id, (select gateledger_private.fold(d.payload::text) from gateledger_private.gate_decisions d
        where d.id = q.id)
      from gateledger_private.index_queue q where q.id = any (among)
      offset 0
    ) entry (id, folded)
    where entry.id = any (among) and (strpos(entry.folded, spellings[1]) > 0 or strpos(entry.folded, spellings[2]) > 0)
  );
end
$$;

comment on function gateledger_private.decisions_holding is
  'Which of some decisions hold either spelling, found by reading their entries.';
