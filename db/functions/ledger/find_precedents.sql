-- The most similar past decisions.

create or replace function gateledger_private.standing_rating(id bigint, surface text)
returns bigint
language plpgsql stable
as $$
declare
  v_rating record;
begin
  select d.id, d.gate, d.surface, d.artifact_url, d.is_retraction into v_rating
  from gateledger_private.gate_decisions d where d.id = standing_rating.id;

  -- A retraction says that the entry was not about that artifact, or should not have been written.
  if v_rating.is_retraction or exists (
    select from gateledger_private.gate_decisions later where later.corrects_id = v_rating.id and later.is_retraction
  ) then
    return null;
  elsif v_rating.artifact_url is not null then
    return (
      select c.id from gateledger_private.current_rating(v_rating.gate, v_rating.artifact_url) c
      where standing_rating.surface is null or c.surface = standing_rating.surface
    );
  end if;

  -- With no URL, only a correction says that two decisions are about one artifact.
  select d.id, d.surface into v_rating
  from gateledger_private.versions_of(standing_rating.id) version (id)
  join gateledger_private.gate_decisions d on d.id = version.id
  where not exists (select from gateledger_private.gate_decisions later where later.corrects_id = d.id offset 0)
  order by d.id desc
  limit 1;
  return case when surface is null or v_rating.surface = surface then v_rating.id end;
end
$$;

comment on function gateledger_private.standing_rating is
  'The rating that now stands for a decision''s artifact, if there is one on the surface. A null surface is any.';

create or replace function gateledger_private.artifact_notes(rating jsonb)
returns jsonb
language plpgsql stable
as $$
declare
  v_id bigint := (rating ->> 'id')::bigint;
  v_ratings bigint[] := array(
    select d.id from gateledger_private.decisions_on(rating ->> 'artifact_url') d where d.gate = rating ->> 'gate'
    union
    select gateledger_private.versions_of(v_id)
  );
begin
  -- Most have no note, and are spared a query that is planned for each call.
  if not exists (
    select from gateledger_private.gate_decision_feedbacks f where f.gate_decision_id = any (v_ratings)
  ) then
    return '[]'::jsonb;
  end if;
  return to_jsonb(array(
    select gateledger_private.note_json(f) || case when d.id = v_id then '{}' else jsonb_build_object(
      'gate_decision', jsonb_build_object('id', d.id, 'decided_at', d.decided_at, 'decision', d.decision)
    ) end
    from gateledger_private.gate_decision_feedbacks f join gateledger.decisions d on d.id = f.gate_decision_id
    where f.gate_decision_id = any (v_ratings) and not d.retracted and d.retracts_id is null
    order by f.id
  ));
end
$$;

comment on function gateledger_private.artifact_notes is
  'People''s notes on a rating and on its gate''s other ratings of that artifact. A note on another one names it, since
  "should have held" means nothing beside the wrong verdict.';

create or replace function gateledger_private.precedents_for(
  gate gateledger_private.gates, entry jsonb, surface text, max_results integer, left_out bigint
)
returns jsonb
language plpgsql stable
as $$
declare
  v_terms gateledger_private.precedent_term[] :=
    gateledger_private.precedent_terms(gate.name, gateledger_private.entry_prose(gate, entry), 30000);
  v_hit record;
  v_shared text[];
  v_rating jsonb;
  v_seen bigint[] := array_remove(array[left_out], null);
  v_precedents jsonb[] := array[]::jsonb[];
begin
  for v_hit in
    select r.id, r.score, (select d.payload from gateledger_private.gate_decisions d where d.id = r.id) as payload,
      gateledger_private.standing_rating(r.id, surface) as rating_id
    from gateledger_private.ranked_decisions(gate.name, surface, v_terms, 50 + 5 * max_results) r
  loop
    continue when v_hit.rating_id is null or v_hit.rating_id = any (v_seen);
    continue when gate.reserved and gateledger_private.is_hidden(v_hit.id);
    v_shared := gateledger_private.shared_terms(v_terms, gateledger_private.entry_prose(gate, v_hit.payload));
    continue when v_shared is null;

    v_seen := v_seen || v_hit.rating_id;
    v_rating := gateledger_private.listed_decision(v_hit.rating_id, false);
    v_precedents := v_precedents || (
      '{"outcomes": []}' || v_rating || jsonb_build_object(
        'human_feedback', gateledger_private.artifact_notes(v_rating),
        'score', v_hit.score,
        'terms', v_shared,
        'matched_id', v_hit.id,
        'excerpt', gateledger_private.excerpt(v_hit.payload - gate.artifact_key, v_shared[1])
      )
    );
    exit when cardinality(v_precedents) = max_results;
  end loop;
  return to_jsonb(v_precedents);
end
$$;

comment on function gateledger_private.precedents_for is
  'The current ratings of the artifacts most like an entry, best first, but for the one left out.';

create or replace function gateledger.find_precedents(
  gate text, entry jsonb, surface text default null, max_results integer default 10
)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_filter gateledger_private.decision_filter := gateledger_private.parse_filters(jsonb_build_object(
    'gate', gateledger_private.checked_text('gate', gate, 200, required => true),
    'surface', gateledger_private.checked_text('surface', gateledger.normalize_surface(surface), 200)
  ));
  v_size integer := gateledger_private.checked_integer('max_results', coalesce(max_results, 10), 1, 100);
  v_precedents jsonb;
begin
  if jsonb_typeof(entry) is distinct from 'object' then
    perform gateledger_private.fail('invalid_entry',
      format('entry must be a JSON object, and is %s.', coalesce('a JSON ' || jsonb_typeof(entry), 'missing')),
      'Send what you know so far, such as {"title": "Round totals", "files": ["lib/cart_total.py"]}.');
  end if;
  perform gateledger_private.checked_json('entry', entry, 64, 512 * 1024);
  perform gateledger_private.require_index();

  v_precedents := gateledger_private.precedents_for(
    gateledger_private.resolve_gate(v_filter.gate), entry, v_filter.surface, v_size, left_out => null);

  return jsonb_build_object('precedents', v_precedents, 'warnings', case
    when v_precedents <> '[]' then '{}'
    when (gateledger_private.find_decisions(v_filter, 1, 0)).total = 0
    then 'Nothing is similar, since nothing has been rated there.'::text
      || gateledger_private.empty_result_warnings(v_filter)
    else array['No past decision is similar: none shares an uncommon word with the entry''s text. Keys, dates and '
      'verdicts are not compared. Give more of the description and the paths, or leave out the surface.']
  end);
end
$$;

comment on function gateledger.find_precedents is
  'The past decisions most like a draft entry, best first: one current rating for each artifact, with the terms that
  matched, an excerpt, people''s notes and outcomes. Likeness is shared uncommon words and paths.

  gate: A registered gate, such as pr_merge or issue_work.
  entry: The draft, with any keys. Its strings are compared, such as a title, a description and the paths changed.
  surface: Only decisions on this repository or area.
  max_results: The most precedents to give, up to 100.
  returns: precedents, each a decision as lists give it, with score, terms, matched_id, excerpt and outcomes; and
    warnings, which say so when nothing is similar.';

create or replace function gateledger_private.precedents_of(decision_id bigint, max_results integer)
returns jsonb
language plpgsql stable
as $$
begin
  return (
    select gateledger_private.precedents_for(
      gateledger_private.resolve_gate(d.gate), d.payload, null, max_results,
      left_out => coalesce(
        gateledger_private.standing_rating(d.id, null),
        (select c.id from gateledger_private.current_rating(d.gate, d.artifact_url) c)
      )
    )
    from gateledger_private.gate_decisions d where d.id = decision_id
  );
end
$$;

comment on function gateledger_private.precedents_of is 'The precedents of a stored decision, on other artifacts.';
