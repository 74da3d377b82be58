-- Reading a view the PostgREST way.

create or replace function gateledger_app.readable_view(credential text, view_name text)
returns oid
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_view oid;
  v_key gateledger_private.api_keys;
  v_scopes text[];
begin
  -- The server's login may read more than this key may. So the key is checked here, and presented to the views
  -- whose rows depend on who reads.
  perform gateledger_private.present(credential, 'api');
  select c.oid into v_view
  from pg_class c, gateledger_private.live_key(credential) k, unnest(k.scopes) scope
  where c.relnamespace = 'gateledger'::regnamespace and c.relname = view_name and c.relkind = 'v'
    and gateledger_private.scope_reads(scope, c.oid);
  if found then
    return v_view;
  end if;

  v_key := gateledger_private.presented_key();

  select gateledger_private.view_scopes(c.oid) into v_scopes
  from pg_class c where c.relnamespace = 'gateledger'::regnamespace and c.relname = view_name and c.relkind = 'v';
  if v_scopes <> '{}' then
    perform gateledger_private.fail('forbidden',
      format('The key %s lacks the %s scope.', gateledger_private.quoted(v_key.name), v_scopes[1]),
      format('Use a key made with --scope %s.', v_scopes[1]));
  end if;
  raise sqlstate 'PG205' using
    message = format('No view open to keys is named %s.', gateledger_private.quoted(view_name)),
    hint = '/openapi.json lists them.';
end
$$;

comment on function gateledger_app.readable_view is
  'The public view of this name, which the key must be allowed to read.';

create or replace function gateledger_app.plan_view_read(
  credential text, view_name text, parameters text[], range text, with_body boolean
)
returns gateledger_app.rest_plan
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
  v_by_id boolean := false;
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
      v_by_id := v_parse.comparisons = 1 and parameters[n] = 'id' and parameters[n + 1] ~ '^eq[.][0-9]{1,9}$';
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
    v_parse.bound, v_window.first_row, v_window.most_rows, v_by_id
  )::gateledger_app.rest_plan;
end
$$;

comment on function gateledger_app.plan_view_read is
  'Checks a key, and turns a PostgREST query, as names and values in turn, into SQL. The SQL holds only our keywords
  and the catalog''s names.';

create or replace function gateledger_app.rest_headers(
  accept text, prefer text, profile text, out single boolean, out counted boolean
)
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_type text;
  v_preference text;
begin
  -- Most clients ask for one of these, or send no Accept.
  if accept not in ('', '*/*', 'application/json') then
    -- The type that PostgREST would serve: by quality, then the more specific, then the first written.
    select a.type into v_type
    from string_to_table(lower(replace(accept, ' ', '')), ',') with ordinality item (written, n),
      split_part(item.written, ';q=', 1) a (type)
    where a.type ~ '^([*]/[*]|text/csv|application/(json|geo[+]json|vnd[.]pgrst[.](object|array)([+]json)?))(;|$)'
    order by coalesce(substring(item.written from ';q=([0-9]{1,9}(?:[.][0-9]{1,9})?)')::numeric, 1) desc,
      regexp_count(a.type, ';') - regexp_count(a.type, '[*]') desc, item.n
    limit 1;

    if v_type is null or v_type ~ '^text/csv|^application/geo|;nulls=' then
      raise sqlstate 'PG107' using
        message = format('Accept asks for %s, which is not offered.',
          gateledger_private.quoted(coalesce(v_type, accept))),
        hint = 'Accept application/json, or application/vnd.pgrst.object+json for a single object.';
    end if;
  end if;
  single := coalesce(starts_with(v_type, 'application/vnd.pgrst.object'), false);

  -- Clients name the schema "public" unless they are told another.
  if profile not in ('gateledger', 'public') then
    raise sqlstate 'PG106' using
      message = format('The schema %s is not served.', gateledger_private.quoted(profile)),
      hint = 'Leave the schema out, or give gateledger.';
  end if;

  counted := false;
  foreach v_preference in array string_to_array(coalesce(prefer, ''), ',') loop
    if btrim(v_preference) not in ('', 'count=exact', 'handling=strict') then
      raise sqlstate 'PG122' using
        message = format('The preference %s is not supported.', gateledger_private.quoted(btrim(v_preference))),
        hint = 'Prefer takes count=exact.';
    end if;
    counted := counted or btrim(v_preference) = 'count=exact';
  end loop;
end
$$;

comment on function gateledger_app.rest_headers is
  'Whether a request wants a single object, and a count. It refuses whatever else its headers ask for.';

create or replace function gateledger_app.require_one_row(row_count integer)
returns void
language plpgsql stable
as $$
begin
  if row_count <> 1 then
    raise sqlstate 'PG116' using
      message = 'A single object was asked for, and there is not exactly one row.',
      -- Clients look for these words.
      detail = format('The result contains %s rows', row_count);
  end if;
end
$$;

comment on function gateledger_app.require_one_row is
  'Refuses to answer with a single object when there is none, or several.';

create or replace function gateledger_app.rest_error(
  state text, message text, detail text, hint text, out status integer, out response text
)
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_code text := state;
  v_message text := message;
  v_detail text := detail;
  v_hint text := hint;
begin
  if state like 'PG___' then
    -- PostgREST's own codes are raised as SQLSTATEs: PGRST116 as PG116.
    v_code := 'PGRST' || right(state, 3);
    status := case state
      when 'PG101' then 405 when 'PG103' then 416 when 'PG116' then 406 when 'PG117' then 405 when 'PG205' then 404
      else 400
    end;
  else
    -- PostgREST has no 422.
    select case e.status when 422 then 400 else e.status end, e.response ->> 'message', e.response ->> 'code'
    into status, v_message, v_detail
    from gateledger_app.error_response(state, message, null) e;
    if state = '42501' then
      v_hint := 'The server''s database login lacks the role of this key''s scope, such as gateledger_auditor.';
    end if;
  end if;
  response := jsonb_build_object(
    'code', v_code, 'message', v_message, 'details', nullif(v_detail, ''), 'hint', nullif(v_hint, ''));
end
$$;

comment on function gateledger_app.rest_error is
  'The HTTP status and PostgREST''s body for an error. The status is null when it is a fault of ours.';

create or replace function gateledger_app.open_kept(plan gateledger_app.rest_plan)
returns refcursor
language plpgsql volatile
as $$
declare
  v_name text := 'gateledger_' || left(encode(sha256(convert_to(plan.rows_sql, 'UTF8')), 'hex'), 40);
  v_cursor refcursor;
begin
  -- Asked in each transaction, because a pooler may give each another session.
  if not exists (select from pg_prepared_statements s where s.name = v_name) then
    if (select count(*) from pg_prepared_statements s where starts_with(s.name, 'gateledger_')) >= 32 then
      return null;
    end if;
    execute format('prepare %I (text[]) as %s', v_name, plan.rows_sql);
  end if;

  -- SQL's EXECUTE can be given no parameter, so the caller's text reaches it in a setting.
  perform set_config('gateledger.bound', plan.bound::text, true);
  open v_cursor no scroll for execute format('execute %I (current_setting(%L)::text[])', v_name, 'gateledger.bound');
  return v_cursor;
end
$$;

comment on function gateledger_app.open_kept is
  'A read''s rows, by a statement that the session keeps with its plan. Null when it keeps 32 others already.';

create or replace function gateledger_app.rest_read(
  credential text, method text, view_name text, parameters text[], accept text, prefer text, profile text, range text,
  out status integer, out response text, out content_range text
)
-- Stable, so that the rows and their count come from one snapshot.
language plpgsql stable
set search_path = pg_catalog, pg_temp
set timezone = 'UTC'
-- Estimated at 1,200 for a count of 30,000 requests. In a larger record, it would be compiled from 100,000.
set jit = off
as $$
declare
  v_plan gateledger_app.rest_plan;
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

  -- Planning is most of a look-up by id. Any other filter is planned for its values: one plan would not suit them all.
  if v_plan.by_id and not v_wants.counted then
    v_cursor := gateledger_app.open_kept(v_plan);
  end if;
  if v_cursor is null then
    open v_cursor no scroll for execute v_plan.rows_sql using v_plan.bound;
  end if;

  -- A row at a time, so that an answer is refused before it is too large to hold.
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
