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
    if gateledger_private.word_holders(filter.gate, gateledger_private.fold(v_word)) > 1000 then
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
