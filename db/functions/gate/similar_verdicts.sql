-- What people said of calls like this one.

create or replace function gateledger_private.subject_words(subject text)
returns text[]
language sql immutable parallel safe
-- The parser would keep a path or a host whole.
return tsvector_to_array(to_tsvector('pg_catalog.simple', translate(subject, '/.-<>', '     ')));

comment on function gateledger_private.subject_words is 'The different words of a subject. An index is built on it.';

create or replace function gateledger_private.verdict_json(decision_id bigint)
returns jsonb
language plpgsql stable
as $$
begin
  return (
    select d.payload || jsonb_strip_nulls(jsonb_build_object(
      'id', d.id,
      'subject', r.subject,
      'decision', (
        select 'withdrawn'::text from gateledger_private.reviews w where w.request_id = r.id and w.action = 'withdraw'
        limit 1
      )
    ))
    from gateledger_private.gate_decisions d
    left join gateledger_private.review_threads t on t.id = d.payload ->> 'thread'
    left join gateledger_private.approval_requests r on r.id = t.request_id
    where d.id = verdict_json.decision_id
  );
end
$$;

comment on function gateledger_private.verdict_json is
  'A person''s verdict as a precedent: its ledger entry with its request''s subject, and "withdrawn" if it was.';

create or replace function gateledger_private.similar_verdicts(
  tool_name text, subject text, thread_id text, max_results integer
)
returns jsonb[]
language plpgsql stable
as $$
declare
  v_surface text := gateledger.normalize_surface(tool_name);
  v_sight jsonb[] := gateledger_private.current_sight();
  v_words text[] := array(
    select word from unnest(gateledger_private.subject_words(subject)) word
    where gateledger_private.is_telling(word) order by length(word) desc, word limit 20
  );
begin
  return array(
    -- The latest verdicts hold the common words, and the index finds the rare ones at any age.
    with recent (request_id) as (
      select (select t.request_id from gateledger_private.review_threads t where t.id = latest.thread_id)
      from (
        select (select d.payload ->> 'thread' from gateledger_private.gate_decisions d where d.id = verdict)
        from unnest(gateledger_private.latest_seen_verdicts(v_surface, 200)) verdict
      ) latest (thread_id)
    ), rare (word) as (
      -- The index would read every holder of a common word, however few are wanted.
      select unnest(v_words)
      except
      select word from recent, unnest(gateledger_private.subject_words(
        (select r.subject from gateledger_private.approval_requests r where r.id = recent.request_id)
      )) word
      group by word having count(*) >= 30
    ), found (request_id) as (
      select request_id from recent
      union
      select holder.id from rare, lateral (
        select r.id from (
          select r.id, r.owner, r.requirements from gateledger_private.approval_requests r
          where r.status = 'pending_review' and gateledger_private.subject_words(r.subject) @> array[word] limit 300
        ) r
        where gateledger_private.sees(v_sight, r.owner, r.requirements) limit 30
      ) holder
    ), candidates as (
      select c.* from found f, lateral (
        select v.decision_id, gateledger_private.subject_words(r.subject) as words
        from gateledger_private.approval_requests r
        join gateledger_private.reviews v on v.request_id = r.id and v.action in ('approve', 'reject')
        where r.id = f.request_id and r.tool_name = similar_verdicts.tool_name
          and r.thread_id is distinct from similar_verdicts.thread_id
          and (r.owner is null or not gateledger_private.is_hidden(v.decision_id))
        offset 0
      ) c
    ), shared as (
      select c.decision_id, cardinality(c.words) as length, word, count(*) over (partition by word) as holders,
        (select count(*) from candidates) as total
      from candidates c, unnest(c.words) word where word = any (v_words)
    ), best as (
      select s.decision_id, array_agg(s.word order by s.holders, s.word) as terms,
        row_number() over (
          order by sum(ln(1 + s.total::numeric / s.holders)) desc, min(s.length), s.decision_id desc) as place
      from shared s
      -- What nearly every subject holds is boilerplate, though three are too few to tell.
      where s.holders <= greatest(0.9 * s.total, 3)
      group by s.decision_id
    )
    select gateledger_private.verdict_json(b.decision_id) || jsonb_build_object('terms', b.terms)
    from best b where b.place <= max_results order by b.place
  );
end
$$;

comment on function gateledger_private.similar_verdicts is
  'People''s verdicts on the other calls of a tool whose subjects share the rarest words with this one, best first.';

create or replace function gateledger_private.verdicts_on_tool(
  thread gateledger_private.review_threads, request gateledger_private.approval_requests
)
returns jsonb
language plpgsql stable
as $$
declare
  v_surface text := gateledger.normalize_surface(request.tool_name);
  -- Not from the tallies: the ledger has no row for a withdrawal that was made under schema version 2.
  v_withdrawn bigint := (
    select count(*) from gateledger_private.reviews w, lateral (
      select r.tool_name, r.owner from gateledger_private.approval_requests r where r.id = w.request_id offset 0
    ) r
    where w.action = 'withdraw' and w.request_id <> request.id and gateledger.normalize_surface(r.tool_name) = v_surface
      and (r.owner is null or not gateledger_private.is_hidden(w.decision_id))
  );
begin
  -- The tallies hold this thread's own verdict too, once it has one.
  return (
    select jsonb_build_object(
      'surface', v_surface,
      'approved', coalesce(sum(c.decisions) filter (where c.decision = 'approved'), 0)
        - (thread.state = 'approved')::integer - v_withdrawn,
      'rejected', coalesce(sum(c.decisions) filter (where c.decision = 'rejected'), 0)
        - (thread.state = 'rejected')::integer,
      'withdrawn', v_withdrawn,
      'similar', gateledger_private.similar_verdicts(request.tool_name, request.subject, thread.id, 3),
      'latest', array(
        select verdict
        from unnest(gateledger_private.latest_seen_verdicts(v_surface, 6)) id,
          gateledger_private.verdict_json(id) verdict
        where verdict ->> 'thread' <> thread.id order by id desc limit 5
      )
    )
    from gateledger_private.seen_tallies c where c.gate = 'tool_call' and c.surface = v_surface
  );
end
$$;

comment on function gateledger_private.verdicts_on_tool is
  'How many other calls of a tool people approved, rejected and withdrew, their verdicts on the three most like this
  one, and their last five.';
