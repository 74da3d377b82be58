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
