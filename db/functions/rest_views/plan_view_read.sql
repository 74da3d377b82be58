create or replace function gateledger_app.plan_view_read(
  credential text, view_name text, parameters text[], range text, with_body boolean
)
returns gateledger_private.rest_plan
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_view oid := gateledger_app.readable_view(credential, view_name);
  v_parse gateledger_private.rest_parse := (v_view, '', '{}', null, null, null, 0, 0)::gateledger_private.rest_parse;
  v_given jsonb := jsonb_build_object();
  v_row text := 'to_json(v.*)';
  v_source text := format('from %s v where true', v_view::regclass);
  v_order text;
  v_window record;
begin
  if length(array_to_string(parameters, '=')) > 8000 then
    raise sqlstate 'PG100' using message = 'The query is longer than 8000 characters.', hint = 'Ask in several parts.';
  end if;

  for n in 1 .. cardinality(parameters) by 2 loop
    if parameters[n] in ('select', 'order', 'limit', 'offset') then
      if v_given ? parameters[n] then
        raise sqlstate 'PG100' using message = format('%s is given twice.', parameters[n]), hint = 'Give it once.';
      end if;
      v_given := v_given || jsonb_build_object(parameters[n], parameters[n + 1]);
    end if;

    v_parse.unread := parameters[n + 1];
    if parameters[n] in ('limit', 'offset') or (parameters[n] = 'select' and v_parse.unread in ('', '*')) then
      continue;
    elsif parameters[n] = 'select' then
      v_parse := gateledger_private.rest_select(v_parse);
      v_row := v_parse.sql;
    elsif parameters[n] = 'order' then
      v_parse := gateledger_private.rest_order(v_parse);
      v_order := v_parse.sql;
    else
      v_parse := gateledger_private.rest_filter(v_parse, parameters[n], parameters[n + 1]);
      v_source := v_source || ' and ' || v_parse.sql;
    end if;

    if v_parse.unread <> '' then
      perform gateledger_private.rest_expected('the end of ' || gateledger_private.quoted(parameters[n]),
        v_parse.unread);
    end if;
  end loop;

  v_window := gateledger_private.rest_window(v_given ->> 'limit', v_given ->> 'offset', range);
  return (
    -- Only the rows that are returned are made into JSON, not those that are sorted or skipped.
    format('select %s::text from (select * %s %s limit %s offset %s) v',
      case when with_body then v_row else '0' end, v_source, v_order, v_window.most_rows, v_window.first_row),
    'select count(*) ' || v_source,
    v_parse.bound, v_window.first_row, v_window.most_rows
  )::gateledger_private.rest_plan;
end
$$;

comment on function gateledger_app.plan_view_read is
  'Checks a key, and turns a PostgREST query, as names and values in turn, into SQL. The SQL holds only our keywords
  and the catalog''s names.';
