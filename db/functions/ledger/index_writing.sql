-- Writing the text index. A new decision only joins index_queue. Batches then copy its text to text_packs, and file it
-- in the vocabulary under each of its words.

create or replace function gateledger_private.posting_runs(postings bigint[])
returns table (base bigint, offsets integer[])
language sql immutable parallel safe
begin atomic
  -- An offset has 31 bits, so postings further apart than that go in separate runs.
  select run.base, array(select (unnest(run.members) - run.base)::integer)
  from (select min(p) as base, array_agg(p) as members from (select unnest(postings)) u (p) group by p >> 31) run;
end;

comment on function gateledger_private.posting_runs is 'Postings in the form that older_postings keeps.';

create or replace function gateledger_private.store_words(words gateledger_private.word_postings[])
returns void
language plpgsql volatile
set work_mem = '24MB'
as $$
declare
  v_run constant integer := 64;
begin
  -- The caller holds the index's lock, so no row changes between being read and being written.
  with merged as materialized (
    select w.word, w.gate, v.place, coalesce(v.entries, 0) + cardinality(w.postings) as entries,
      v.postings || w.postings as postings
    from (select * from unnest(words) order by word) w
    left join lateral (
      select v.ctid as place, v.entries, v.postings from gateledger_private.vocabulary v
      where v.word = w.word and v.gate = w.gate offset 0
    ) v on true
  ), moved as (
    insert into gateledger_private.older_postings (word, gate, base, offsets)
    select m.word, m.gate, run.base, run.offsets
    from merged m, gateledger_private.posting_runs(m.postings) run
    where cardinality(m.postings) >= v_run
  ), known as (
    update gateledger_private.vocabulary v
    set entries = m.entries, postings = case when cardinality(m.postings) < v_run then m.postings else '{}' end
    from merged m where v.ctid = m.place
  )
  insert into gateledger_private.vocabulary (word, gate, entries, postings)
  select m.word, m.gate, m.entries, case when cardinality(m.postings) < v_run then m.postings else '{}' end
  from merged m where m.place is null;
end
$$;

comment on function gateledger_private.store_words is 'Adds the words of newly indexed entries to the vocabulary.';

create or replace function gateledger_private.pack_texts(entries gateledger_private.folded_entry[])
returns void
language plpgsql volatile
set work_mem = '24MB'
as $$
declare
  v_packs bigint[] := array(select distinct e.id / 16 from unnest(entries) e);
begin
  -- Entries that arrive one by one still end up together. A large pack is not worth writing again.
  with reopened as (
    delete from gateledger_private.text_packs p
    where p.pack = any (v_packs) and pg_column_size(p.texts) < 100000
    returning p.ids, p.texts
  )
  insert into gateledger_private.text_packs (pack, ids, texts)
  select t.id / 16, array_agg(t.id), array_agg(t.folded)
  from (
    select unnest(r.ids), unnest(r.texts) from reopened r
    union all
    select e.id, e.folded from unnest(entries) e
  ) t (id, folded)
  group by t.id / 16;
end
$$;

comment on function gateledger_private.pack_texts is 'Adds entries to text_packs.';

create or replace function gateledger_private.index_lock()
returns bigint
language sql immutable parallel safe
return hashtextextended('gateledger.index', 0);

comment on function gateledger_private.index_lock is 'The advisory lock that lets one transaction at a time index.';

-- The most that one batch of indexing takes. Larger batches cost less for each entry, but need more memory, and leave
-- searches more to read where maintenance does not run.

create or replace function gateledger_private.batch_entries()
returns integer
language sql immutable parallel safe
return 256;

create or replace function gateledger_private.batch_bytes()
returns integer
language sql immutable parallel safe
return 1500000;

create or replace function gateledger_private.index_decisions(ids bigint[], size integer)
returns bigint[]
language plpgsql volatile
-- An import keeps these plans while it makes small tables large, so each batch would read the whole ledger.
set enable_seqscan = off
-- As in record_decision, it goes with the switch above.
set jit = off
as $$
declare
  v_max_words integer := 30000 * size;
  v_ids bigint[] := array(
    select q.id
    from (
      select q.id, sum(q.bytes) over (order by q.id) - q.bytes as bytes_before
      from gateledger_private.index_queue q where q.id = any (ids)
    ) q
    where q.bytes_before < gateledger_private.batch_bytes() * size
  );
  v_entries gateledger_private.folded_entry[] := gateledger_private.folded_entries(v_ids);
  v_words gateledger_private.word_postings[] := gateledger_private.words_of(v_entries);
begin
  -- The cost follows the distinct words, and random text has twenty times those of prose.
  while cardinality(v_words) > v_max_words and cardinality(v_entries) > 1 loop
    v_entries := v_entries[: greatest(0.9 * cardinality(v_entries) * v_max_words / cardinality(v_words) - 0.5, 1)];
    v_words := gateledger_private.words_of(v_entries);
  end loop;
  v_ids := array(select e.id from unnest(v_entries) e);

  -- This goes first: under a snapshot older than the last batch, it is what fails to serialize.
  with taken as (
    delete from gateledger_private.index_queue q where q.id = any (v_ids) returning q.gate, q.bytes
  )
  insert into gateledger_private.indexed_totals as t (gate, entries, bytes)
  select taken.gate, count(*), sum(taken.bytes) from taken group by taken.gate
  on conflict (gate) do update set entries = t.entries + excluded.entries, bytes = t.bytes + excluded.bytes;

  perform gateledger_private.pack_texts(v_entries);
  perform gateledger_private.store_words(v_words);
  perform gateledger_private.merge_tallies(array(
    select distinct d.surface from gateledger_private.gate_decisions d where d.id = any (v_ids)
  ));
  perform gin_clean_pending_list('gateledger_private.vocabulary_trigrams');
  perform gin_clean_pending_list('gateledger_private.vocabulary_trigrams_reviews');
  perform gin_clean_pending_list('gateledger_private.gate_decisions_artifact_trigrams');
  return v_ids;
end
$$;

comment on function gateledger_private.index_decisions is
  'Indexes the oldest of some queued decisions, as many as fit "size" batches, and returns their ids. The
  caller holds index_lock.';

create or replace function gateledger_private.index_batch(size integer default 1)
returns integer
language plpgsql volatile
as $$
begin
  if not exists (select from gateledger_private.index_queue q where q.id > 0) then
    return 0;
  elsif not pg_try_advisory_xact_lock(gateledger_private.index_lock()) then
    return 0;
  end if;

  return cardinality(gateledger_private.index_decisions(array(
    select q.id from gateledger_private.index_queue q
    order by q.id limit gateledger_private.batch_entries() * size
  ), size));
end
$$;

comment on function gateledger_private.index_batch is
  'Indexes the oldest queued decisions, as many as fit "size" batches, and says how many.
  While another transaction is indexing, it does nothing.';

create or replace function gateledger_private.indexed_through()
returns bigint
language sql stable
return coalesce(nullif(current_setting('gateledger.indexed_through', true), ''), '0')::bigint;

comment on function gateledger_private.indexed_through is
  'The last decision that this transaction indexed. Nothing can clear away the rows that an open transaction has
  deleted, so a long one, such as an import, reads the queue from there.';

create or replace function gateledger_private.own_backlog(principal text, after bigint, at_most integer)
returns table (id bigint, bytes integer)
language sql stable
begin atomic
  select q.id, q.bytes from gateledger_private.index_queue q
  where q.principal = own_backlog.principal and q.id > after order by q.id limit at_most;
end;

comment on function gateledger_private.own_backlog is 'The oldest of a caller''s queued decisions.';

create or replace function gateledger_private.index_own_backlog(principal text)
returns void
language plpgsql volatile
set lock_timeout = '1s'
as $$
declare
  v_after bigint := gateledger_private.indexed_through();
  v_ids bigint[];
begin
  if not pg_try_advisory_xact_lock(gateledger_private.index_lock()) then
    -- Every search reads the queue, so a caller who outruns the indexing by far is slowed to its pace.
    if (select sum(q.bytes) < 10000000 from gateledger_private.own_backlog(principal, v_after, 1000) q) then
      return;
    end if;
    perform pg_advisory_xact_lock(gateledger_private.index_lock());
  end if;

  v_ids := gateledger_private.index_decisions(array(
    select q.id from gateledger_private.own_backlog(principal, v_after, gateledger_private.batch_entries()) q
  ), size => 1);
  perform set_config('gateledger.indexed_through', v_ids[cardinality(v_ids)]::text, true);
exception when serialization_failure or lock_not_available or deadlock_detected then
  -- Indexing changes no result, so it can be left to the caller's next write.
  null;
end
$$;

comment on function gateledger_private.index_own_backlog is
  'Indexes a batch of one caller''s own queued decisions, for when maintenance does not run or does not keep up.';

create or replace function gateledger_private.index_backlog()
returns jsonb
language plpgsql stable
as $$
begin
  return (
    select jsonb_build_object(
      'waiting', count(*),
      'oldest_seconds', greatest(round(extract(epoch from statement_timestamp() - min(q.queued_at)), 1), 0)
    )
    from (select q.queued_at from gateledger_private.index_queue q order by q.id limit 1000) q
  );
end
$$;

comment on function gateledger_private.index_backlog is
  'How many decisions wait to be indexed, counted up to 1,000, and for how long the oldest has.';

create or replace function gateledger_private.rebuild_index()
returns void
language plpgsql volatile
as $$
begin
  -- Writers, maintenance and other rebuilds wait. Readers go on, and see the old rows until this commits.
  lock table gateledger_private.gate_decisions, gateledger_private.gate_decision_feedbacks in share row exclusive mode;
  perform pg_advisory_xact_lock(gateledger_private.index_lock());

  delete from gateledger_private.decision_tallies;
  insert into gateledger_private.decision_tallies (gate, surface, decision, decisions, owner, requirements)
  select gate, surface, decision, count(*), owner, requirements from gateledger_private.gate_decisions
  group by gate, surface, decision, owner, requirements;

  delete from gateledger_private.decision_marks;
  insert into gateledger_private.decision_marks select * from gateledger_private.due_marks;

  delete from gateledger_private.text_packs;
  delete from gateledger_private.vocabulary;
  delete from gateledger_private.older_postings;
  delete from gateledger_private.indexed_totals;
  delete from gateledger_private.index_queue;
  insert into gateledger_private.index_queue (id, gate, principal, bytes)
  select id, gate, principal, octet_length(payload::text) from gateledger_private.gate_decisions;

  -- In large batches, since each leaves a copy of the common words' rows that nothing clears before the commit.
  loop
    exit when gateledger_private.index_batch(size => 6) = 0;
  end loop;
end
$$;

comment on function gateledger_private.rebuild_index is 'Writes the text index, the tallies and the marks again.';

create or replace function gateledger.rebuild_search()
returns void
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.rebuild_index();
end
$$;

comment on function gateledger.rebuild_search is
  'Rebuilds from the record what search, totals and calibration read, when verify reports search_differs.
  Decisions, notes and reviews wait until it commits.

  returns: Nothing.';
