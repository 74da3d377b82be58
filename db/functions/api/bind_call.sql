create or replace function gateledger_private.bind_call(function gateledger_private.agent_functions, given jsonb)
returns gateledger_private.bound_call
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
      given, function.argument_names || array(select name from gateledger_private.filter_fields));
    v_given := given || jsonb_build_object('filters', (
      select jsonb_object_agg(name, given -> name) from gateledger_private.filter_fields where given ? name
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
  return (function.name, v_given, v_warnings)::gateledger_private.bound_call;
end
$$;

comment on function gateledger_private.bind_call is 'Matches JSON arguments to a function''s signature.';
