-- Reading the ledger's filters, and making a condition of them.

create or replace function gateledger_private.parse_words(value text)
returns text[]
language plpgsql stable strict
set standard_conforming_strings = on
as $$
declare
  v_words text[] := array(
    select word from regexp_split_to_table(value collate "und-x-icu", '[\s\u00a0]+') with ordinality w (word, n)
    where word <> '' group by word order by min(n)
  );
begin
  if cardinality(v_words) > 12 then
    perform gateledger_private.fail('invalid_filter',
      format('words has %s words, and the limit is 12.', cardinality(v_words)),
      'Keep the rarest. To find entries like a whole text, use find_precedents.');
  end if;
  return nullif(v_words, '{}');
end
$$;

comment on function gateledger_private.parse_words is 'The filter words as its distinct words, in the order given.';

create or replace function gateledger_private.parse_verdicts(value text)
returns text[]
language plpgsql stable strict
as $$
declare
  v_verdicts jsonb := case
    when starts_with(value, '[') then gateledger_private.parse_json('decision_not', value)
    else jsonb_build_array(value)
  end;
begin
  if jsonb_array_length(v_verdicts) > 20 then
    perform gateledger_private.fail('invalid_filter',
      format('decision_not has %s verdicts, and the limit is 20.', jsonb_array_length(v_verdicts)), 'Give fewer.');
  end if;
  return array(
    select gateledger_private.fold(verdict) from jsonb_array_elements_text(v_verdicts) verdict where verdict is not null
  );
end
$$;

comment on function gateledger_private.parse_verdicts is 'One verdict or a JSON array of them, folded.';

create or replace function gateledger_private.parse_entry_filter(value text)
returns jsonb
language plpgsql stable strict
as $$
declare
  v_entry jsonb := gateledger_private.parse_json('entry', value);
  v_values integer := jsonb_array_length(jsonb_path_query_array(v_entry, 'strict $.**{1 to last}.type()'));
begin
  if jsonb_typeof(v_entry) <> 'object' then
    perform gateledger_private.fail('invalid_filter', format('entry is a JSON %s.', jsonb_typeof(v_entry)),
      'Give an object that entries must contain, such as {"risk": "high"}.');
  elsif v_values > 32 then
    -- Each item of a list is sought through the whole of an entry's list.
    perform gateledger_private.fail('invalid_filter', format('entry has %s values, and the limit is 32.', v_values),
      'Keep those that tell entries apart.');
  end if;
  return nullif(v_entry, '{}');
end
$$;

comment on function gateledger_private.parse_entry_filter is
  'The filter entry as a JSON object. An empty one is absent.';

create or replace function gateledger_private.parse_filters(filters jsonb)
returns gateledger_private.decision_filter
language plpgsql stable
as $$
declare
  v_given jsonb := gateledger_private.checked_filters('ledger', filters);
  v_filter gateledger_private.decision_filter;
begin
  if v_given ? 'gate' then
    v_filter.gate := (gateledger_private.readable_gate(v_given ->> 'gate')).name;
  end if;
  if v_given ? 'query' then
    -- Untrimmed: a space at either end is part of what to find.
    v_filter.query := filters ->> 'query';
  end if;
  v_filter.surface := gateledger.normalize_surface(v_given ->> 'surface');
  v_filter.decision := v_given ->> 'decision';
  v_filter.decision_not := gateledger_private.parse_verdicts(v_given ->> 'decision_not');
  v_filter.artifact_url := v_given ->> 'artifact_url';
  v_filter.artifact_query := v_given ->> 'artifact_query';
  v_filter.from_date := (v_given ->> 'from')::date;
  v_filter.to_date := (v_given ->> 'to')::date;
  v_filter.words := gateledger_private.parse_words(v_given ->> 'words');
  v_filter.entry := gateledger_private.parse_entry_filter(v_given ->> 'entry');
  v_filter.with_human_feedback := nullif((v_given -> 'with_human_feedback')::boolean, false);
  v_filter.only_current := nullif((v_given -> 'current')::boolean, false);
  return v_filter;
end
$$;

comment on function gateledger_private.parse_filters is 'The ledger''s filters, checked and normalised.';

create or replace function gateledger_private.query_spellings(query text)
returns text[]
language sql stable strict parallel safe
return array(
  select distinct gateledger_private.fold(spelling)
  from unnest(array[query, left(substr(to_json(query)::text, 2), -1)]) spelling
);

comment on function gateledger_private.query_spellings is 'A query as typed and as JSON would escape it, both folded.';

create or replace function gateledger_private.required_texts(filter gateledger_private.decision_filter)
returns text[]
language plpgsql stable
as $$
declare
  v_texts text[] := array_remove(array_prepend(filter.query, filter.words), null);
begin
  -- An entry that contains an object holds each of its strings and keys, so the text index can narrow by one.
  if filter.entry is not null then
    v_texts := v_texts || array(
      select left(part, 100)
      from (
        select string #>> '{}', 1 from jsonb_path_query(filter.entry, 'strict $.** ? (@.type() == "string")') string
        union all
        select jsonb_object_keys(filter.entry), 2
      ) parts (part, preference)
      where part <> '' order by preference, length(part) desc limit 1
    );
  end if;
  return array(select part from unnest(v_texts) part order by length(part) desc);
end
$$;

comment on function gateledger_private.required_texts is
  'Texts that every matching entry holds, longest first, since a long one tends to leave the fewest entries to read.';

create or replace function gateledger_private.filter_condition(filter gateledger_private.decision_filter)
returns text
language plpgsql stable
as $body$
declare
  v_audiences bigint[] := case when filter.gate = 'tool_call' then gateledger_private.verdict_audiences() end;
  v_condition text;
  v_search gateledger_private.decision_filter := filter;
  v_text text;
  v_matches bigint[];
  v_ids bigint[];
  v_holds_texts text;
begin
  -- Only the conditions in use are written, so each search gets a plan of its own.
  v_condition := concat_ws(' and ',
    -- Spelt as the indexes are, which keep reviews and ratings apart.
    case when filter.gate = 'tool_call' then $$d.gate = 'tool_call'$$ else $$d.gate <> 'tool_call'$$ end,
    case when filter.gate <> 'tool_call' then 'd.gate = $1.gate' end,
    case when v_audiences is not null then
      format('gateledger_private.audience(d.owner, d.requirements) = any (%L::bigint[])', v_audiences)
    end,
    case when filter.surface is not null then 'd.surface = $1.surface' end,
    case when filter.decision is not null then
      -- The few spellings in use are folded, instead of every row.
      'd.decision = any (array(select distinct t.decision from gateledger_private.decision_tallies t
        where gateledger_private.fold(t.decision) = gateledger_private.fold($1.decision)))'
    end,
    case when filter.decision_not is not null then
      '(gateledger_private.fold(d.decision) = any ($1.decision_not)) is not true'
    end,
    case when filter.artifact_url is not null then 'd.artifact_url = $1.artifact_url' end,
    case when filter.artifact_query is not null then
      $$gateledger_private.fold(d.artifact_url) like '%'
        || gateledger_private.like_literal(gateledger_private.fold($1.artifact_query)) || '%'$$
    end,
    case when filter.from_date is not null then 'd.decided_at >= $1.from_date' end,
    case when filter.to_date is not null then 'd.decided_at <= $1.to_date' end,
    case when filter.with_human_feedback then
      'exists (select from gateledger_private.gate_decision_feedbacks f where f.gate_decision_id = d.id)'
    end,
    case when filter.only_current then
      'd.is_retraction is null
        and not exists (select from gateledger_private.gate_decisions later where later.corrects_id = d.id)
        and not exists (
          select from gateledger_private.superseded s where (s.surface, s.gate, s.id) = (d.surface, d.gate, d.id)
        )'
    end
  );

  -- Each text is sought among the entries that hold those before it.
  foreach v_text in array gateledger_private.required_texts(filter) loop
    v_search.query := v_text;
    v_matches := gateledger_private.text_matches(v_search, concat_ws(' and ', v_condition, v_holds_texts));
    if v_ids is not null then
      v_matches := array(select unnest(v_matches) intersect select unnest(v_ids));
    end if;
    v_ids := v_matches;
    -- With the ids written out, the planner knows how many there are.
    v_holds_texts := format('d.id = any (%L::bigint[])', v_ids);
    exit when v_ids = '{}';
  end loop;

  return concat_ws(' and ', v_condition, v_holds_texts,
    case when filter.entry is not null then 'd.payload @> $1.entry' end);
end
$body$;

comment on function gateledger_private.filter_condition is
  'The one implementation of the filters: a condition on gate_decisions d, which takes the filter as $1.';
