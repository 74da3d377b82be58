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
