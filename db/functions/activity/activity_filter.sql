create or replace function gateledger_private.activity_filter(query text, names text[])
returns jsonb
language plpgsql stable
as $$
declare
  v_filter jsonb := jsonb_build_object();
  v_name text;
  v_given jsonb;
  v_text text;
  v_problem text;
begin
  for v_name, v_given in select * from jsonb_each(gateledger_private.parse_json('A filter', query)) loop
    v_text := gateledger_private.checked_text(gateledger_private.quoted(v_name), v_given #>> '{}', 500);
    v_problem := case
      when v_name <> all (names) then format('There is no filter %s.', gateledger_private.quoted(v_name))
      when jsonb_typeof(v_given) <> 'string' then format('%s is given twice.', v_name)
      when v_name = 'before' and v_text !~ '^[0-9]{1,18}$' then 'before is not the number of a row.'
      when v_name in ('from', 'to') and v_text is not null and gateledger_private.parse_date(v_text) is null
        then gateledger_private.date_problem(v_name, v_text)
      when v_name = 'status' and v_text <> all (gateledger_private.request_statuses())
        then format('No request can have the status %s.', gateledger_private.quoted(v_text))
    end;
    if v_problem is not null then
      perform gateledger_private.fail('invalid_filter', v_problem, 'Correct it, or clear the filters.');
    end if;

    v_filter := v_filter || jsonb_build_object(v_name, case
      when v_name in ('from', 'to') then to_jsonb(gateledger_private.parse_date(v_text))
      else to_jsonb(v_text)
    end);
  end loop;

  if v_filter ->> 'from' > v_filter ->> 'to' then
    perform gateledger_private.fail('invalid_filter', 'from is later than to.', 'Swap them.');
  end if;
  return jsonb_strip_nulls(v_filter);
end
$$;

comment on function gateledger_private.activity_filter is
  'The query of an Activity page, checked against the names that it takes, and without its blanks.';
