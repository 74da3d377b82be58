-- Admitting a REST request, and binding its arguments to a function.

create or replace function gateledger_private.bind_call(function gateledger_private.agent_functions, given jsonb)
returns gateledger_app.bound_call
language plpgsql stable
as $$
declare
  v_given jsonb := given;
  v_warnings text[];
  v_name text;
  v_value jsonb;
begin
  if given - function.argument_names = '{}' then
    null;
  elsif 'filters' = any (function.argument_names) and not given ? 'filters' then
    -- URLs and tools spell the filters out beside the other arguments.
    v_warnings := gateledger_private.unknown_name_warnings(
      given, function.argument_names || gateledger_private.filter_names('ledger'));
    v_given := given || jsonb_build_object('filters', (
      select jsonb_object_agg(name, given -> name) from unnest(gateledger_private.filter_names('ledger')) name
      where given ? name
    ));
  elsif function.reads_only then
    v_warnings := gateledger_private.unknown_name_warnings(given, function.argument_names);
  else
    -- A write cannot be taken back, so a misspelt argument stops it.
    v_name := (select min(key) from jsonb_object_keys(given - function.argument_names) key);
    perform gateledger_private.fail('invalid_argument',
      format('There is no argument %s.', gateledger_private.quoted(v_name)),
      format('%s The arguments are %s.',
        gateledger_private.did_you_mean(v_name, function.argument_names),
        array_to_string(function.argument_names, ', ')));
  end if;

  for n in 1 .. cardinality(function.argument_names) loop
    v_name := function.argument_names[n];
    -- Most arguments are absent or need no work, and every request pays for this loop.
    continue when case
      when not v_given ? v_name then n > function.required
      when function.argument_types[n] = 'text' then jsonb_typeof(v_given -> v_name) = 'string'
      when function.argument_types[n] = 'jsonb' then jsonb_typeof(v_given -> v_name) = 'object'
      when function.argument_types[n] in ('integer', 'bigint') then v_given ->> v_name ~ '^[0-9]{1,9}$'
      when function.argument_types[n] = 'boolean' then jsonb_typeof(v_given -> v_name) = 'boolean'
    end;

    v_value := gateledger_private.coerce_argument(v_name, v_given -> v_name, function.argument_types[n]);
    if v_value is not null then
      v_given := jsonb_set(v_given, array[v_name], v_value);
    elsif n > function.required then
      v_given := v_given - v_name;
    else
      perform gateledger_private.fail('invalid_argument', format('%s is required.', v_name),
        array_to_string(
          v_warnings || format('The required arguments are %s.',
            array_to_string(function.argument_names[:function.required], ', ')), ' '));
    end if;
  end loop;
  return (function.name, v_given, v_warnings)::gateledger_app.bound_call;
end
$$;

comment on function gateledger_private.bind_call is 'Matches JSON arguments to a function''s signature.';

create or replace function gateledger_private.parse_body(body bytea)
returns jsonb
language plpgsql stable
as $$
declare
  v_text text;
  v_body jsonb;
begin
  begin
    v_text := gateledger_private.trimmed(convert_from(body, 'UTF8'));
  exception when character_not_in_repertoire then
    perform gateledger_private.fail('invalid_json', format('The body is not UTF-8 text: %s.', sqlerrm),
      'Save it as UTF-8.');
  end;

  v_body := gateledger_private.parse_json('The body', coalesce(v_text, '{}'));
  if jsonb_typeof(v_body) <> 'object' then
    perform gateledger_private.fail('invalid_json', format('The body is a JSON %s.', jsonb_typeof(v_body)),
      'Send an object.');
  end if;
  return v_body;
end
$$;

comment on function gateledger_private.parse_body is 'A request''s bytes as a JSON object.';

create or replace function gateledger_private.request_arguments(body bytea, parameters text[])
returns jsonb
language plpgsql stable
as $$
declare
  v_body jsonb := case when body <> '' then gateledger_private.parse_body(body) else '{}' end;
  v_clash record;
begin
  if cardinality(parameters) > 200 then
    perform gateledger_private.fail('invalid_argument', 'The URL has more than 100 parameters.', 'Give fewer.');
  end if;

  -- Most requests name one thing in their path, and so have nothing to compare.
  if cardinality(parameters) > 2 or v_body ? parameters[1] then
    select name, min(value) as one, max(value) as other into v_clash
    from (
      select parameters[n], parameters[n + 1] from generate_series(1, cardinality(parameters), 2) n
      union all
      select name, v_body ->> name from jsonb_object_keys(jsonb_object(parameters)) name
    ) given (name, value)
    group by name having min(value) <> max(value)
    limit 1;

    if found then
      perform gateledger_private.fail('invalid_argument',
        format('%s is given twice, as %s and as %s.', gateledger_private.quoted(v_clash.name),
          gateledger_private.quoted(v_clash.one), gateledger_private.quoted(v_clash.other)),
        'Give it once.');
    end if;
  end if;
  return v_body || jsonb_object(parameters);
end
$$;

comment on function gateledger_private.request_arguments is
  'The body merged with the names and values, in turn, that came from the path, query and headers.';

create or replace function gateledger_app.admit_request(
  credential text, function_name text, body bytea, parameters text[], idempotency_keys text[]
)
returns gateledger_app.bound_call
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_function gateledger_private.agent_functions;
  v_parameters text[] := parameters;
  v_key text;
begin
  -- One statement admits a good request. Only a bad one pays for working out why.
  select f.* into v_function
  from gateledger_private.agent_functions f, gateledger_private.live_key(credential) k
  where f.name = 'gateledger.' || function_name and gateledger_private.has_scope(k.scopes, f.scope);

  perform gateledger_private.present(credential, 'api');
  if v_function.name is null then
    perform gateledger_private.presented_key();
    perform gateledger_private.caller(f.scope) from gateledger_private.agent_functions f
      where f.name = 'gateledger.' || function_name;
    perform gateledger_private.fail('not_found',
      format('No function open to agents is named %s.', gateledger_private.quoted(function_name)),
      '/openapi.json lists them.');
  end if;

  -- Some clients send the Idempotency-Key header on every POST, so only a function that takes it is given it.
  if idempotency_keys is not null and 'idempotency_key' = any (v_function.argument_names) then
    foreach v_key in array idempotency_keys loop
      v_parameters := v_parameters || array['idempotency_key', v_key];
    end loop;
  end if;
  return gateledger_private.bind_call(v_function, gateledger_private.request_arguments(body, v_parameters));
end
$$;

comment on function gateledger_app.admit_request is
  'Checks a REST request''s key, scope and arguments, and gives the call to make.';

create or replace function gateledger_app.add_review_url(result jsonb, pages_url text)
returns jsonb
language sql stable parallel safe
return case
  when jsonb_typeof(result -> 'next_action') = 'string'
  then result || jsonb_build_object('review_url', pages_url || '/reviews/' || (result ->> 'thread_id'))
  else result
end;

comment on function gateledger_app.add_review_url is
  'A decision with the address where a person answers it, which is null without a thread. Other results are unchanged.';

create or replace function gateledger_app.error_response(
  state text, message text, hint text, out status integer, out response jsonb
)
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_code text := case
    when state = '25006' then 'read_only'
    when state = '42501' then 'forbidden'
    when state in ('40001', '40P01', '55P03') then 'unavailable'
  end;
begin
  if v_code in ('forbidden', 'unavailable') then
    raise warning 'gateledger: a call failed with SQLSTATE %, and was refused as %.', state, v_code;
  end if;

  select e.http_status,
    jsonb_build_object('error', e.title, 'code', e.code, 'message', said.text, 'messages', array[said.text])
  into status, response
  from gateledger.error_codes e,
    -- Postgres's own wording could quote rows, so its errors get the catalogue's instead.
    lateral (select case
      when v_code is null then concat_ws(' ', message, nullif(hint, ''))
      else e.meaning
    end) said (text)
  where e.sqlstate = state or e.code = v_code;
end
$$;

comment on function gateledger_app.error_response is
  'The HTTP status and body for an error, or nulls when it is a fault of ours.';
