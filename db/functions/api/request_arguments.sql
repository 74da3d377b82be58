create or replace function gateledger_private.request_arguments(body bytea, parameters text[])
returns jsonb
language plpgsql stable
as $$
declare
  v_arguments jsonb := case when body <> '' then gateledger_private.parse_body(body) else '{}' end;
begin
  for n in 1 .. cardinality(parameters) by 2 loop
    if v_arguments ->> parameters[n] <> parameters[n + 1] then
      perform gateledger_private.fail('invalid_argument',
        format('%s is given twice, as %s and as %s.', gateledger_private.quoted(parameters[n]),
          gateledger_private.quoted(v_arguments ->> parameters[n]), gateledger_private.quoted(parameters[n + 1])),
        'Give it once.');
    end if;
    v_arguments := v_arguments || jsonb_build_object(parameters[n], parameters[n + 1]);
  end loop;
  return v_arguments;
end
$$;

comment on function gateledger_private.request_arguments is
  'The body merged with the names and values, in turn, that came from the path, query and headers.';
