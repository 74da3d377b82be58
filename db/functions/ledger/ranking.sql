-- Ranking decisions by their likeness to an entry, with BM25 over the text index.

create or replace function gateledger_private.entry_prose(gate gateledger_private.gates, entry jsonb)
returns text
language plpgsql stable
as $$
declare
  v_bookkeeping text[] := array[
    gate.artifact_key, 'decided_at', 'decision', 'producing_session', 'spawned_session', 'human_feedback'
  ];
begin
  return (
    select left(string_agg(item, ' '), 65536)
    from jsonb_array_elements_text(
      jsonb_path_query_array(entry - v_bookkeeping, 'strict $.** ? (@.type() == "string")')) item
  );
end
$$;

comment on function gateledger_private.entry_prose is
  'What an entry says about its artifact: its strings at any depth. Keys, dates and verdicts are no likeness.';

create or replace function gateledger_private.prose_words(prose text)
returns table (word text, occurrences integer)
language sql stable
begin atomic
  select w.word, gateledger_private.posted_occurrences(w.postings[1])
  from unnest(gateledger_private.words_of(array[(
    0, '', replace(replace(replace(gateledger_private.fold(prose), e'\n', ' '), e'\r', ' '), e'\t', ' ')
  )::gateledger_private.folded_entry])) w;
end;

comment on function gateledger_private.prose_words is 'The words of a text, cut as those of the index are.';

create or replace function gateledger_private.is_telling(word text)
returns boolean
language sql immutable parallel safe
return octet_length(word) > 1 and word ~ '[[:alnum:]]|[^ -~]' and ts_lexize('pg_catalog.english_stem', word) <> '{}';

comment on function gateledger_private.is_telling is
  'Whether sharing a word can mean anything: not a lone letter or digit, mere punctuation, or a word such as "the".';

create or replace function gateledger_private.gate_totals(gate text, out entries float8, out mean_bytes float8)
language plpgsql stable
as $$
begin
  select coalesce(sum(t.entries), 0), coalesce(sum(t.bytes) / sum(t.entries), 1) into entries, mean_bytes
  from (
    select t.entries, t.bytes from gateledger_private.indexed_totals t where t.gate = gate_totals.gate
    union all
    select 1, q.bytes from gateledger_private.index_queue q where q.id > 0 and q.gate = gate_totals.gate
  ) t;
end
$$;

comment on function gateledger_private.gate_totals is
  'How many entries a gate has, indexed or not, and their mean size.';

create or replace function gateledger_private.precedent_terms(gate text, prose text, budget integer)
returns gateledger_private.precedent_term[]
language plpgsql stable
as $$
declare
  v_entries float8 := (gateledger_private.gate_totals(gate)).entries;
  v_queued gateledger_private.word_postings[] :=
    gateledger_private.words_of(gateledger_private.folded_entries(gateledger_private.queued_decisions(gate)));
  -- A common word is read only for the newest entries that hold it.
  v_per_word integer := budget / 10;
begin
  return array(
    with words as (
      -- A full join can only hash or merge, whatever number of words the planner guesses.
      select w.word, w.occurrences, q.postings as queued
      from gateledger_private.prose_words(prose) w full join unnest(v_queued) q on q.word = w.word
      offset 0
    ), known as materialized (
      select w.*, v.stored, coalesce((v.stored).entries, 0) + coalesce(cardinality(w.queued), 0) as holders
      from words w
      left join lateral (
        select v as stored from gateledger_private.vocabulary v
        where v.word = w.word and v.gate = precedent_terms.gate offset 0
      ) v on true
      where gateledger_private.is_telling(w.word) is true
    ), rarest as (
      select k.*, ln(1 + (v_entries - k.holders + 0.5) / (k.holders + 0.5)) as rarity,
        sum(least(k.holders, v_per_word)) over (order by k.holders, k.word) as postings_so_far
      from known k
      -- What nearly every entry holds is boilerplate, though three entries are too few to tell.
      where k.holders between 1 and greatest(0.9 * v_entries, 3)
    )
    select (
      r.word,
      r.rarity * sqrt(r.occurrences),
      -- One rare word is enough. Commoner ones must together be as unlikely as one in ten.
      case when r.holders <= greatest(least(v_entries / 2, 20), 3) then 1 else r.rarity / ln(10::float8) end,
      array(
        select p from (
          select unnest(r.queued)
          union all
          -- Runs overlap a little, where callers indexed their own entries.
          (select * from gateledger_private.stored_postings(r.stored) limit v_per_word + 1024)
        ) postings (p)
        order by p desc limit v_per_word
      )
    )::gateledger_private.precedent_term
    from rarest r where r.postings_so_far <= budget
  );
end
$$;

comment on function gateledger_private.precedent_terms is
  'The words of a draft that can tell a gate''s entries apart, the rarest first, until they have "budget" postings. So
  the cost does not grow with the ledger.';

create or replace function gateledger_private.ranked_decisions(
  gate text, surface text, terms gateledger_private.precedent_term[], at_most integer
)
returns table (id bigint, score numeric)
language plpgsql stable
set work_mem = '24MB'
as $$
declare
  v_mean_bytes float8 := (gateledger_private.gate_totals(gate)).mean_bytes;
  -- BM25 with its usual k1 = 1.2 and b = 0.75, for each length and count that a posting can have.
  v_fit float8[] := array(
    select n.times / (n.times + 1.2 * (0.25 + 0.75 * gateledger_private.posted_bytes(p) / v_mean_bytes))
    from generate_series(0, 1023) p, gateledger_private.posted_occurrences(p) n (times)
  );
begin
  return query
  select best.id, round(best.score::numeric, 3)
  from (
    -- As a real, so that equal entries tie whatever order their words were added in.
    select gateledger_private.posted_id(p.posting) as id, sum(p.weight * v_fit[p.posting % 1024 + 1])::real as score
    from (select t.weight, t.evidence, unnest(t.postings) as posting from unnest(terms) t) p
    group by 1 having sum(p.evidence) >= 1
    order by 2 desc, 1 desc
    offset 0
  ) best
  where ranked_decisions.surface is null
    or ranked_decisions.surface = (select d.surface from gateledger_private.gate_decisions d where d.id = best.id)
  limit at_most;
end
$$;

comment on function gateledger_private.ranked_decisions is
  'The decisions that share the most with a draft, best first.';

create or replace function gateledger_private.shared_terms(terms gateledger_private.precedent_term[], prose text)
returns text[]
language plpgsql stable
as $$
declare
  v_shared text[];
begin
  select array_agg(t.word order by t.weight desc, t.word) into v_shared
  from unnest(terms) t
  where (t.word in (select w.word from gateledger_private.prose_words(prose) w)) is true -- Hashed once, never joined.
  having sum(t.evidence) >= 1;
  return v_shared[:10];
end
$$;

comment on function gateledger_private.shared_terms is
  'The ten weightiest terms that a text holds, or null when they do not make it alike. The index also has the words of
  keys, so this is what keeps a key from counting.';
