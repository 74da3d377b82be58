-- Lists of decisions and notes, with the text that matched.

create or replace function gateledger_private.excerpt(entry jsonb, query text)
returns jsonb
language plpgsql stable strict
as $$
declare
  v_spellings text[] := gateledger_private.query_spellings(query);
  v_part jsonb := entry;
  v_path text[];
  v_child record;
  v_text text;
  v_at integer;
  v_length integer;
begin
  -- Down to the value that holds it. Each level reads the part again, so a deeper match is shown as JSON.
  for level in 1 .. 6 loop
    select * into v_child
    from (
      select * from jsonb_each(case jsonb_typeof(v_part) when 'object' then v_part end)
      union all
      select (n - 1)::text, item
      from jsonb_array_elements(case jsonb_typeof(v_part) when 'array' then v_part end) with ordinality items (item, n)
    ) child
    where strpos(gateledger_private.fold(child.value #>> '{}'), v_spellings[1]) > 0
      or (v_spellings[2] is not null and strpos(gateledger_private.fold(child.value #>> '{}'), v_spellings[2]) > 0)
    limit 1;
    exit when not found;
    v_path := v_path || v_child.key;
    v_part := v_child.value;
    exit when jsonb_typeof(v_part) not in ('object', 'array');
  end loop;

  -- When no value holds it, the match is in a key or runs across JSON's own punctuation.
  v_text := v_part #>> '{}';
  select place, length(spelling) into v_at, v_length
  from unnest(v_spellings) spelling, strpos(gateledger_private.fold(v_text), spelling) place
  where place > 0 limit 1;

  return case when found then jsonb_build_object(
    'field', gateledger_private.clip(array_to_string(v_path, '.'), 80),
    'before', reverse(gateledger_private.clip(reverse(right(left(v_text, v_at - 1), 61)), 60)),
    'match', gateledger_private.clip(substr(v_text, v_at, v_length), 200),
    'after', gateledger_private.clip(substr(v_text, v_at + v_length, 101), 100)
  ) end;
end
$$;

comment on function gateledger_private.excerpt is
  'Where an entry matches a search: the field, and the match with the text around it.';

create or replace function gateledger_private.listed_decision(id bigint, include_payload boolean)
returns jsonb
language plpgsql stable
as $$
declare
  v_decision jsonb := gateledger_private.decision_json(id, include_payload);
  v_outcomes jsonb := gateledger_private.outcomes_of(v_decision ->> 'gate', v_decision ->> 'artifact_url');
begin
  return case when v_outcomes <> '[]' then v_decision || jsonb_build_object('outcomes', v_outcomes) else v_decision end;
end
$$;

comment on function gateledger_private.listed_decision is
  'A decision as a reader gets it, or null. It has outcomes when its artifact has any.';

create or replace function gateledger_private.decision_list(filters jsonb, page gateledger_private.page)
returns jsonb
language plpgsql stable
as $$
declare
  v_filters jsonb := coalesce(filters, '{}');
  v_filter gateledger_private.decision_filter := gateledger_private.parse_filters(v_filters);
  v_found record := gateledger_private.find_decisions(v_filter, page.size, page.skip);
  v_sought text := coalesce(v_filter.query, v_filter.words[1]);
  v_names text[] := gateledger_private.filter_names('ledger');
  v_advice gateledger_private.advice[] := array(select a from gateledger_private.missed_rows_advice(v_filter) a);
begin
  if v_found.total = 0 then
    v_advice := v_advice || array(select a from gateledger_private.empty_result_advice(v_filters, v_filter) a);
  end if;

  return gateledger_app.add_warnings(
    gateledger_private.pagination(page, v_found.total),
    gateledger_private.unknown_name_warnings(v_filters, v_names) || array(select warning from unnest(v_advice))
  ) || jsonb_build_object(
    'suggestions', array(
      select jsonb_build_object('warning', a.warning, 'filters', (
        select coalesce(jsonb_object_agg(key, value), '{}') from jsonb_each(v_filters || a.changes)
        where key = any (v_names) and value not in ('null', '""')
      ))
      from unnest(v_advice) a where a.changes is not null
    ),
    'gate_decisions', array(
      select gateledger_private.listed_decision(listed.id, include_payload => false) || case
        when v_sought is null then '{}'
        else jsonb_build_object('excerpt', (
          select gateledger_private.excerpt(d.payload, v_sought) from gateledger_private.gate_decisions d
          where d.id = listed.id
        ))
      end
      from unnest(v_found.ids) with ordinality listed (id, n) order by n
    )
  );
end
$$;

comment on function gateledger_private.decision_list is 'The answer to a search, for every way of asking.';

create or replace function gateledger.search_decisions(
  filters jsonb default '{}', page integer default 1, per_page integer default 25
)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  return gateledger_private.decision_list(filters, gateledger_private.numbered_page(page, per_page));
end
$$;

comment on function gateledger.search_decisions is
  'The decisions that match every filter given, newest first, without their entries.

  filters: Any of gate, surface, decision, decision_not, artifact_url, artifact_query, from, to, query, words, entry,
    with_human_feedback and current.
  page: Which page, counting from 1.
  per_page: Rows on a page, at most 100.
  returns: gate_decisions, as get_gate_decision gives them but without payload, and with an excerpt of a text hit;
    pagination, with page, per_page, total_count and total_pages; warnings; and suggestions, the filters to try next.';

create or replace function gateledger_private.note_list(
  gate text, surface text, decision_id bigint, page gateledger_private.page
)
returns jsonb
language plpgsql stable
as $$
declare
  v_filter gateledger_private.decision_filter :=
    gateledger_private.parse_filters(jsonb_build_object('gate', gate, 'surface', surface));
  v_notes jsonb[];
  v_total bigint;
  v_warnings text[];
begin
  if decision_id is not null then
    v_filter.gate := coalesce(v_filter.gate, gateledger.get_gate_decision(decision_id) #>> '{gate_decision,gate}');
  end if;

  execute format($sql$
    with matches as (
      select f, d.gate, d.surface, d.artifact_url, d.decided_at, d.decision, d.title
      from gateledger_private.gate_decision_feedbacks f
      join gateledger_private.gate_decisions d on d.id = f.gate_decision_id
      where %s and ($2 is null or d.id = $2)
    )
    select
      array(
        select gateledger_private.note_json(f) || jsonb_build_object('gate_decision', jsonb_build_object(
          'id', (f).gate_decision_id, 'gate', gate, 'surface', surface, 'artifact_url', artifact_url,
          'decided_at', decided_at, 'decision', decision, 'title', title
        ))
        from matches order by (f).received_at desc nulls last, (f).id desc limit $3 offset $4
      ),
      (select count(*) from matches)
  $sql$, gateledger_private.filter_condition(v_filter))
  into v_notes, v_total
  using v_filter, decision_id, page.size, page.skip;

  if v_total = 0 then
    v_warnings := coalesce(nullif(gateledger_private.empty_result_warnings(v_filter), '{}'),
      array['No person has left a note here yet. That does not mean that anyone checked these ratings.']);
  end if;
  return jsonb_build_object('human_feedback', v_notes)
    || gateledger_app.add_warnings(gateledger_private.pagination(page, v_total), v_warnings);
end
$$;

comment on function gateledger_private.note_list is
  'People''s notes, newest first, each with the decision that it concerns.';

create or replace function gateledger_private.text_matches(
  filter gateledger_private.decision_filter, other_conditions text
)
returns bigint[]
language plpgsql stable
-- The planner overestimates these steps, and would compile them or start workers for each.
set jit = off
set max_parallel_workers_per_gather = 0
as $$
declare
  v_spellings text[] := gateledger_private.query_spellings(filter.query);
  v_spelling text;
  v_found record;
  v_certain bigint[] := array[]::bigint[];
  v_possible bigint[] := gateledger_private.queued_decisions(filter.gate);
begin
  foreach v_spelling in array v_spellings loop
    v_found := gateledger_private.text_candidates(filter.gate, v_spelling);
    v_certain := v_certain || v_found.certain;
    v_possible := case
      when v_possible is not null and v_found.possible is not null then v_possible || v_found.possible
    end;
  end loop;

  -- Reading entries is the costly step, so the other filters go first.
  execute format(
    'select array(select d.id from gateledger_private.gate_decisions d where %s and ($2 is null or d.id = any ($2)) '
      'except select unnest($3))',
    other_conditions
  ) into v_possible using filter, v_possible, v_certain;

  if cardinality(v_spellings) > 1 then
    v_certain := array(select distinct unnest(v_certain));
  end if;
  return v_certain || gateledger_private.decisions_holding(v_spellings, v_possible);
end
$$;

comment on function gateledger_private.text_matches is
  'Decisions whose entry holds the filter''s query: all that meet the other conditions, and perhaps some that do not.';
