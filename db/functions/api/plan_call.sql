create or replace function gateledger_private.plan_call(function oid, given jsonb)
returns gateledger_private.planned_call
language plpgsql stable
as $$
declare
  v_function record;
  v_call gateledger_private.planned_call := (null::text, '{}'::jsonb, '{}'::text[]);
  v_given jsonb := given;
  v_unknown jsonb;
  v_name text;
  v_type regtype;
  v_value jsonb;
  v_list text[] := array[]::text[];
begin
  select coalesce(proargnames, '{}') as names, proargtypes::oid[] as types, pronargs - pronargdefaults as required, provolatile,
    prorettype = 'jsonb'::regtype as gives_json
  into strict v_function from pg_proc where oid = function;

  v_unknown := given - v_function.names;
  if v_unknown = '{}' then
    null;
  elsif 'filters' = any (v_function.names) and not given ? 'filters' then
    -- URLs and tools spell the filters out beside the other arguments.
    v_call.warnings := gateledger_private.unknown_name_warnings(
      v_unknown, v_function.names || array(select name from gateledger_private.filter_fields));
    v_given := given || jsonb_build_object('filters', (
      select jsonb_object_agg(name, given -> name) from gateledger_private.filter_fields where given ? name
    ));
  elsif v_function.provolatile <> 'v' then
    v_call.warnings := gateledger_private.unknown_name_warnings(v_unknown, v_function.names);
  else
    -- A write cannot be taken back, so a misspelt argument stops it.
    v_name := (select min(key) from jsonb_object_keys(v_unknown) key);
    perform gateledger_private.fail('invalid_argument', format('There is no argument %s.', gateledger_private.quoted(v_name)),
      format('%s The arguments are %s.', gateledger_private.did_you_mean(v_name, v_function.names), array_to_string(v_function.names, ', ')));
  end if;

  for n in 1 .. cardinality(v_function.names) loop
    v_name := v_function.names[n];
    v_type := v_function.types[n - 1];
    v_value := gateledger_private.coerce_argument(v_name, v_given -> v_name, v_type);

    if v_value is not null then
      v_call.arguments := v_call.arguments || jsonb_build_object(v_name, v_value);
      v_list := v_list || format(
        case v_type when 'jsonb'::regtype then '%1$I => $1 -> %1$L' else '%1$I => ($1 ->> %1$L)::%2$s' end, v_name, v_type);
    elsif n <= v_function.required then
      perform gateledger_private.fail('invalid_argument', format('%s is required.', v_name),
        format('The required arguments are %s.', array_to_string(v_function.names[:v_function.required], ', ')));
    end if;
  end loop;

  v_call.statement := format(case when v_function.gives_json then 'select %s(%s)' else 'select to_jsonb(%s(%s))' end,
    function::regproc, array_to_string(v_list, ', '));
  return v_call;
end
$$;

comment on function gateledger_private.plan_call is
  'The statement that calls a function with JSON arguments. Only names from the catalog reach its text.';
