create or replace function gateledger_private.request_arguments(body bytea, parameters text[])
returns jsonb
language plpgsql stable
as $$
declare
  v_body jsonb := case when body <> '' then gateledger_private.parse_body(body) else '{}' end;
  v_named jsonb := '{}';
  v_earlier text;
begin
  if cardinality(parameters) > 200 then
    perform gateledger_private.fail('invalid_argument', 'The URL has more than 100 parameters.', 'Give fewer.');
  end if;

  for n in 1 .. cardinality(parameters) by 2 loop
    v_earlier := coalesce(v_named ->> parameters[n], v_body ->> parameters[n]);
    if v_earlier <> parameters[n + 1] then
      perform gateledger_private.fail('invalid_argument',
        format('%s is given twice, as %s and as %s.', gateledger_private.quoted(parameters[n]),
          gateledger_private.quoted(v_earlier), gateledger_private.quoted(parameters[n + 1])),
        'Give it once.');
    end if;
    v_named := v_named || jsonb_build_object(parameters[n], parameters[n + 1]);
  end loop;
  return v_body || v_named;
end
$$;

comment on function gateledger_private.request_arguments is
  'The body merged with the names and values, in turn, that came from the path, query and headers.';
