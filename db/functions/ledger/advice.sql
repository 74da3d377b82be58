-- Saying why a search found nothing.

create or replace function gateledger_private.artifacts_ending(filter gateledger_private.decision_filter, ending text)
returns table (artifact_url text, decisions bigint)
language plpgsql stable
-- Whether trigrams can help depends on the pattern.
set plan_cache_mode = force_custom_plan
set gin_fuzzy_search_limit = 0
as $$
declare
  v_pattern text := '%' || gateledger_private.like_literal(gateledger_private.fold(ending));
begin
  return query
  select d.artifact_url, count(*) from gateledger_private.gate_decisions d
  where (gateledger_private.fold(d.artifact_url) like v_pattern
      or gateledger_private.fold(d.artifact_url) like v_pattern || '/')
    and d.gate = coalesce(filter.gate, d.gate) and d.surface = coalesce(filter.surface, d.surface)
  group by d.artifact_url
  order by max(d.id) desc
  limit 3;
end
$$;

comment on function gateledger_private.artifacts_ending is
  'Up to three rated artifacts of the filter''s gate and surface whose URL ends in a text, in any letter case.';

create or replace function gateledger_private.misspelt_filter_advice(filter gateledger_private.decision_filter)
returns setof gateledger_private.advice
language plpgsql stable
as $$
declare
  v_where text := coalesce(' of the gate ' || filter.gate, '');
  v_known text[];
  v_url text := coalesce(gateledger_private.first_url(filter.artifact_url), filter.artifact_url);
  v_artifact text := gateledger_private.near_artifact(v_url);
begin
  if filter.surface is not null then
    v_known := gateledger_private.known_surfaces(filter.gate);
    if filter.surface <> all (v_known) then
      return query select format('No decision%s has the surface %s. %s', v_where,
        gateledger_private.quoted(filter.surface), gateledger_private.did_you_mean(filter.surface, v_known)),
        null::jsonb;
    end if;
  end if;

  if filter.decision is not null then
    v_known := gateledger_private.known_verdicts(filter.gate);
    if not exists (
      select from unnest(v_known) known where gateledger_private.fold(known) = gateledger_private.fold(filter.decision)
    ) then
      return query select format('No decision%s has the verdict %s. %s', v_where,
        gateledger_private.quoted(filter.decision), gateledger_private.did_you_mean(filter.decision, v_known)),
        null::jsonb;
    end if;
  end if;

  if v_artifact is null and length(v_url) <= 500 then
    v_artifact := (
      select min(a.artifact_url) from gateledger_private.artifacts_ending(filter, rtrim(v_url, '/')) a
      where length(a.artifact_url) <= length('https://' || v_url || '/')
    );
  end if;
  if v_artifact <> filter.artifact_url then
    return query select
      format('artifact_url must match exactly. Did you mean %s?', gateledger_private.quoted(v_artifact, 500)),
      jsonb_build_object('artifact_url', v_artifact);
  end if;
end
$$;

comment on function gateledger_private.misspelt_filter_advice is
  'Names a filter that is nearly right, so that a typo never reads as "no precedent".';

create or replace function gateledger_private.missed_rows_advice(filter gateledger_private.decision_filter)
returns setof gateledger_private.advice
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  v_number text := substring(concat_ws(' ', filter.query, array_to_string(filter.words, ' '))
    from '(?:^|\s)#([0-9]{1,12})(?:\s|$)');
  v_undated bigint;
begin
  if filter.query <> gateledger_private.trimmed(filter.query) then
    return query select 'The query starts or ends with white space, which must match too.',
      jsonb_build_object('query', gateledger_private.trimmed(filter.query));
  end if;

  -- An entry cites others as #722, and names its own artifact by a URL.
  if v_number is not null and filter.artifact_url is null then
    return query
    select format('#%s may mean the artifact %s, which has %s. Give that as artifact_url.', v_number,
        gateledger_private.quoted(a.artifact_url, 200), gateledger_private.decision_count(a.decisions)),
      jsonb_build_object('artifact_url', a.artifact_url, 'query', null, 'words', null)
    from gateledger_private.artifacts_ending(filter, '/' || v_number) a;
  end if;

  if coalesce(filter.from_date, filter.to_date) is not null then
    v_undated := gateledger_private.count_undated(filter);
    if v_undated > 0 then
      return query select
        format('The date filter passed over %s with no date.', gateledger_private.decision_count(v_undated)),
        '{"from": null, "to": null}'::jsonb;
    end if;
  end if;
end
$$;

comment on function gateledger_private.missed_rows_advice is
  'What a search may have been meant to find and does not, however many rows it found.';

create or replace function gateledger_private.unmatched_text_advice(filter gateledger_private.decision_filter)
returns setof gateledger_private.advice
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  v_gate jsonb := jsonb_build_object('gate', filter.gate);
  v_words text[] := array(
    select word
    from unnest(regexp_split_to_array(filter.query collate "und-x-icu", '[][\s{}",]+|(?<="):') || filter.words)
      with ordinality w (word, n)
    where word <> '' group by word order by min(n) limit 12
  );
  v_word text;
  v_nearest text;
  v_count bigint;
  v_counts text[];
  v_suggestion jsonb;
  v_all_occur boolean := true;
  v_all_common boolean := true;
begin
  foreach v_word in array v_words loop
    -- Counting a common word costs as much as a search, and tells no more than this.
    if gateledger_private.word_holders(filter.gate, gateledger_private.fold(v_word)) > 1000
      and (filter.gate is distinct from 'tool_call' or gateledger_private.verdict_audiences() is null)
    then
      v_counts := v_counts || (gateledger_private.quoted(v_word, 40) || ' over 1000');
      continue;
    end if;
    v_all_common := false;

    -- A search for this word alone is the one that has just found nothing.
    v_count := case
      when array[v_word] = gateledger_private.required_texts(filter) and filter.entry is null then 0
      else gateledger_private.count_decisions(v_gate || jsonb_build_object('query', v_word))
    end;
    v_nearest := case v_count when 0 then gateledger_private.nearest_word(v_word) end;
    v_all_occur := v_all_occur and v_count > 0;
    v_counts := v_counts || concat(gateledger_private.quoted(v_word, 40), ' ', v_count,
      case when v_nearest is not null then format(' (did you mean %s?)', gateledger_private.quoted(v_nearest, 60)) end);
  end loop;

  if filter.query is not null or filter.words is not null then
    return query select concat(
      case
        when filter.query is null then 'Every word must occur, as it is spelt, in one entry.'
        else 'Matching is literal: the whole query must occur, as it is spelt and spaced.'
      end,
      ' Decisions that hold each word: ' || array_to_string(v_counts, ', ') || '.'
    ), null::jsonb;
  end if;

  if v_all_occur and filter.words is null and v_words not in (array[filter.query], '{}') then
    v_word := array_to_string(v_words, ' ');
    v_suggestion := jsonb_build_object('query', null, 'words', v_word);
    if v_all_common then
      return query select
        format('The filter words=%s takes them in any order and spacing.', gateledger_private.quoted(v_word)),
        v_suggestion;
    else
      v_count := gateledger_private.count_decisions(v_gate || jsonb_build_object('words', v_word));
      return query select format('The filter words=%s finds %s: it takes them in any order and spacing.',
          gateledger_private.quoted(v_word), gateledger_private.decision_count(v_count)),
        v_suggestion
      where v_count > 0;
    end if;
  end if;

  if filter.query ~ '":\S' then
    return query select 'An entry is searched as JSON with a space after each colon, as in "flag": true. '
      'The filter entry matches a key and value however they are spaced.', null::jsonb;
  end if;
  if filter.entry is not null then
    return query select 'The filter entry matches from the top level down, and needs the exact type and letter case: '
      '{"n": "1"} does not find {"n": 1}, and an item of a list is written as {"files": ["a.py"]}.', null::jsonb;
  end if;
end
$$;

comment on function gateledger_private.unmatched_text_advice is
  'Why no entry of a gate holds a text: how it is matched, how often each word occurs, and the nearest to a missing
  one.';

create or replace function gateledger_private.fewer_filters_advice(names text[], count bigint)
returns gateledger_private.advice
language sql stable
return (
  format('Without the %s %s, this finds %s.', case cardinality(names) when 1 then 'filter' else 'filters' end,
    array_to_string(names, ', '), gateledger_private.decision_count(count)),
  (select jsonb_object_agg(name, null::text) from unnest(names) name)
)::gateledger_private.advice;

comment on function gateledger_private.fewer_filters_advice is 'Says what a search would find with fewer filters.';

create or replace function gateledger_private.empty_result_advice(
  filters jsonb, filter gateledger_private.decision_filter
)
returns setof gateledger_private.advice
language plpgsql stable
as $$
declare
  v_texts constant text[] := array['query', 'words', 'entry'];
  v_given text[] := array(
    select name from unnest(gateledger_private.filter_names('ledger')) name
    where gateledger_private.parse_filters(jsonb_build_object(name, filters -> name)) is distinct from
      gateledger_private.parse_filters('{}')
  );
  v_others text[] := array(select name from unnest(v_given) name where name <> all (v_texts) and name <> 'gate');
  v_explained boolean;
  v_name text;
  v_count bigint := 0;
begin
  return query select * from gateledger_private.misspelt_filter_advice(filter);
  v_explained := found;

  -- Reviews may be very many, so they are counted only where the tallies or the text index can answer.
  if filter.gate is null and (v_given && v_texts or v_given <@ array['surface', 'decision'])
    and exists (select from gateledger.gates g where g.name = 'tool_call' and g.readable)
  then
    if gateledger_private.count_decisions('{"gate": "tool_call"}') > 0 then
      v_count := gateledger_private.count_decisions(filters || '{"gate": "tool_call"}');
    end if;
  end if;
  if v_count > 0 then
    return query select
      format('People''s reviews are listed only when the gate is tool_call, where this finds %s.',
        gateledger_private.decision_count(v_count)),
      '{"gate": "tool_call"}'::jsonb;
    return;
  elsif v_explained then
    return;
  elsif gateledger_private.count_decisions(jsonb_build_object('gate', filter.gate)) = 0 then
    return query select
      coalesce('The gate ' || filter.gate || ' has recorded no decision yet.', 'No gate has recorded a decision yet.'),
      null::jsonb;
    return;
  end if;

  -- Text is costly to match, so the other filters are tried without all at once, and not one by one.
  if v_given && v_texts then
    if v_others <> '{}' then
      v_count := gateledger_private.count_decisions(filters - v_others);
    end if;
    if v_count = 0 then
      return query select * from gateledger_private.unmatched_text_advice(filter);
    else
      return next gateledger_private.fewer_filters_advice(v_others, v_count);
    end if;
    return;
  end if;

  foreach v_name in array v_given loop
    v_count := case when cardinality(v_given) > 1 then gateledger_private.count_decisions(filters - v_name) end;
    if v_count > 0 then
      return next gateledger_private.fewer_filters_advice(array[v_name], v_count);
      v_explained := true;
    end if;
  end loop;
  if not v_explained then
    return next gateledger_private.fewer_filters_advice(v_others,
      gateledger_private.count_decisions(filters - v_others));
  end if;
end
$$;

comment on function gateledger_private.empty_result_advice is
  'Why a search found nothing. There is always a reason: a typo, the gate, the text, or a filter too many.';

create or replace function gateledger_private.empty_result_warnings(filter gateledger_private.decision_filter)
returns text[]
language sql stable
return array(select a.warning from gateledger_private.misspelt_filter_advice(filter) a);

comment on function gateledger_private.empty_result_warnings is
  'The warnings about a misspelt filter, for an answer that is not a list of decisions.';
