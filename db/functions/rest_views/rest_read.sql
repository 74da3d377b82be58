create or replace function gateledger_app.rest_read(
  credential text, method text, view_name text, parameters text[], accept text, prefer text, profile text, range text,
  out status integer, out response text, out content_range text
)
-- Stable, so that the rows and their count come from one snapshot.
language plpgsql stable
set search_path = pg_catalog, pg_temp
set timezone = 'UTC'
set jit = off
as $$
declare
  v_plan gateledger_private.rest_plan;
  v_wants record;
  v_cursor refcursor;
  v_row text;
  v_rows text[] := array[]::text[];
  v_bytes bigint := 0;
  v_total bigint;
  v_detail text;
  v_hint text;
begin
  -- HTTP defines Range for GET alone.
  v_plan := gateledger_app.plan_view_read(
    credential, view_name, parameters, case when method = 'GET' then range end, with_body => method = 'GET');
  if method not in ('GET', 'HEAD') then
    raise sqlstate 'PG117' using
      message = format('A view cannot take %s.', method), hint = 'Views are read-only. Write through /rest/v1/rpc.';
  end if;
  v_wants := gateledger_app.rest_headers(accept, prefer, profile);

  -- A row at a time, so that an answer is refused before it is too large to hold.
  open v_cursor no scroll for execute v_plan.rows_sql using v_plan.bound;
  loop
    fetch v_cursor into v_row;
    exit when not found;
    v_rows := v_rows || v_row;
    v_bytes := v_bytes + octet_length(v_row);
    if v_bytes > 16 * 1024 * 1024 then
      raise sqlstate 'GL003' using
        message = format('The answer passes 16 MiB at its row %s.', cardinality(v_rows)),
        hint = 'Give a lower limit, or select fewer columns.';
    end if;
  end loop;
  close v_cursor;

  if v_wants.single then
    perform gateledger_app.require_one_row(cardinality(v_rows));
  end if;
  if v_wants.counted then
    execute v_plan.count_sql into v_total using v_plan.bound;
  end if;

  content_range := format('%s/%s',
    case when v_rows = '{}' then '*' else v_plan.first_row || '-' || v_plan.first_row + cardinality(v_rows) - 1 end,
    coalesce(v_total::text, '*'));
  if v_plan.first_row > v_total then
    raise sqlstate 'PG103' using
      message = format('The offset is %s, and there are only %s rows.', v_plan.first_row, v_total);
  end if;
  status := case when cardinality(v_rows) < v_total then 206 else 200 end;
  response := case when v_wants.single then v_rows[1] else concat('[', array_to_string(v_rows, ','), ']') end;
exception
  -- The column does not exist, or the value or the operator does not suit its type. These quote only the query.
  when undefined_column or data_exception or undefined_function or datatype_mismatch then
    get stacked diagnostics v_hint = pg_exception_hint;
    status := 400;
    response := jsonb_build_object('code', sqlstate, 'message', sqlerrm, 'details', null,
      'hint', case sqlstate when '42703' then v_hint else '/openapi.json gives each column''s type.' end);
  when others then
    get stacked diagnostics v_detail = pg_exception_detail, v_hint = pg_exception_hint;
    select e.status, e.response into status, response
    from gateledger_app.rest_error(sqlstate, sqlerrm, v_detail, v_hint) e;
    if status is null then
      raise;
    end if;
end
$$;

comment on function gateledger_app.rest_read is
  'One request to /rest/v1/{view}. It is no definer, so the view is read with the server login''s own privileges.';
