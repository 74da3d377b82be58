-- The data of the ledger's list, its download and a decision.

create or replace function gateledger_private.page_filters(query text)
returns jsonb
language plpgsql stable
as $$
declare
  v_filters jsonb := gateledger_private.parse_json('A filter', query);
begin
  -- A phone's keyboard adds a space after each word, and a person cannot see it in the search box.
  if jsonb_typeof(v_filters -> 'query') = 'string' then
    return v_filters || jsonb_build_object('query', gateledger_private.trimmed(v_filters ->> 'query'));
  end if;
  return v_filters;
end
$$;

comment on function gateledger_private.page_filters is 'The filters in a page''s address, given as JSON text.';

create or replace function gateledger_app.ledger_page(token text, query text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
  v_query jsonb;
  v_page jsonb;
  v_filter gateledger_private.decision_filter;
  v_found jsonb;
  v_problem text;
begin
  begin
    v_query := gateledger_private.page_filters(query);
    v_page := gateledger_private.checked_filters('ledger_page', v_query);
    v_found := gateledger.search_decisions(v_query - '{page,per_page}'::text[],
      (v_page -> 'page')::integer, (v_page -> 'per_page')::integer);
    v_filter := gateledger_private.parse_filters(v_query);
  -- A code that ends in 000 stands for its whole class, so this catches each of gateledger.error_codes.
  exception when sqlstate 'GL000' then
    -- An empty list would read as "no precedent".
    get stacked diagnostics v_problem = pg_exception_hint;
    v_problem := concat_ws(' ', sqlerrm, v_problem);
    v_found := gateledger.search_decisions();
  end;

  return v_viewer || v_found || jsonb_build_object(
    'problem', v_problem,
    'filter', jsonb_strip_nulls(to_jsonb(v_filter)),
    'gates', array(select g.name from gateledger_private.gates g order by g.reserved, g.name),
    'surfaces', (gateledger_private.known_surfaces(v_filter.gate))[:200],
    'verdicts', (gateledger_private.known_verdicts(v_filter.gate))[:200]
  );
end
$$;

comment on function gateledger_app.ledger_page is
  'The list for a URL''s query, given as JSON. A filter that cannot be honoured gives the problem and the unfiltered
  ledger.';

create or replace function gateledger_app.decision_id(path_segment text)
returns bigint
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  if path_segment !~ '^[0-9]{1,18}$' then
    perform gateledger_private.fail('not_found',
      format('There is no decision %s.', gateledger_private.quoted(path_segment)),
      'Search the ledger for its id.');
  end if;
  return path_segment::bigint;
end
$$;

comment on function gateledger_app.decision_id is 'The id in a page''s address.';

create or replace function gateledger_private.outcomes_from(gate text, artifact_url text, latest_id bigint)
returns jsonb
language plpgsql stable
as $$
declare
  v_size constant integer := 20;
  v_ids bigint[] := array(
    select o.id from gateledger.outcomes o
    where o.artifact_url = outcomes_from.artifact_url and o.gate = outcomes_from.gate
    order by o.occurred_at desc, o.id desc
  );
  v_start integer := coalesce(array_position(v_ids, latest_id), 1);
begin
  return jsonb_build_object(
    'total', cardinality(v_ids),
    'later_id', case when v_start > 1 then v_ids[greatest(v_start - v_size, 1)] end,
    'earlier_id', v_ids[v_start + v_size],
    'rows', array(
      select gateledger_private.outcome_json(id)
      from unnest(v_ids[v_start:v_start + v_size - 1]) with ordinality shown (id, place) order by place desc
    )
  );
end
$$;

comment on function gateledger_private.outcomes_from is
  'A page of an artifact''s outcomes, the retracted too, in the order that they occurred. It ends with the one named, or
  else with the latest.';

create or replace function gateledger_app.decision_page(token text, id text, query text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
  v_found jsonb := gateledger.get_gate_decision(gateledger_app.decision_id(id));
  v_decision jsonb := v_found -> 'gate_decision';
  v_given jsonb := gateledger_private.checked_filters('decision', gateledger_private.parse_json('The query', query));
begin
  return v_viewer || (v_found - 'gate_decision') || jsonb_build_object(
    'decision', v_decision - 'payload',
    'outcomes', gateledger_private.outcomes_from(
      v_decision ->> 'gate', v_decision ->> 'artifact_url', (v_given ->> 'outcome')::bigint),
    -- As text, so that the page shows every digit.
    'entry_json', v_decision ->> 'payload',
    -- The call behind a person's verdict, and the calls like it, are on its thread.
    'thread_id', case v_decision ->> 'gate' when 'tool_call' then v_decision #>> '{payload,thread}' end,
    'precedents', case when v_decision -> 'retracts_id' = 'null' and v_decision ->> 'gate' <> 'tool_call'
      then gateledger_private.precedents_of((v_decision ->> 'id')::bigint, 5)
    end
  );
end
$$;

comment on function gateledger_app.decision_page is
  'A decision with its entry, its notes, the other ratings of its artifact, and its precedents.';

create or replace function gateledger_app.download_ids(token text, query text)
returns bigint[]
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.present(token, 'web');
  perform gateledger_private.signed_in_person();
  return (
    select found.ids
    from gateledger_private.find_decisions(
      gateledger_private.parse_filters(gateledger_private.page_filters(query)), null, 0) found
  );
end
$$;

comment on function gateledger_app.download_ids is
  'Every id of a filtered list, from one snapshot, so that rows recorded during a download neither shift nor repeat
  others.';

create or replace function gateledger_app.download_rows(token text, ids bigint[])
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.present(token, 'web');
  perform gateledger_private.signed_in_person();
  return to_jsonb(array(
    select gateledger_private.decision_json(id, include_payload => false)
    from unnest(ids) with ordinality wanted (id, n) where not gateledger_private.is_hidden(id) order by n
  ));
end
$$;

comment on function gateledger_app.download_rows is 'One batch of a list''s download.';
