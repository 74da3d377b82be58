create or replace function gateledger_private.check_policy(document jsonb)
returns void
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  v_times constant jsonb := '{"token_expires_in": "count", "thread_expires_in": "count"}'::jsonb;
  v_name text;
  v_tool jsonb;
  v_place text;
  v_inner text;
begin
  perform gateledger_private.check_json_bounds('The policy', document, 8, 1024 * 1024);
  perform gateledger_private.check_policy_fields('the top of the policy', document,
    v_times || '{"tools": "object", "max_open_threads": "count"}', '{tools}');

  for v_name, v_tool in select * from jsonb_each(document -> 'tools') loop
    v_place := 'tools.' || case when v_name ~ '^[\w-]+$' then v_name else gateledger_private.quoted(v_name) end;
    if v_name is distinct from gateledger_private.trimmed(v_name) then
      perform gateledger_private.policy_fault(v_place, 'the name is blank or has spaces at its ends',
        'No request could match it.');
    end if;
    v_inner := jsonb_path_query_first(v_tool,
      'strict $.keyvalue() ? (@.value.type() == "object" && @.key != "rules").key', silent => true) #>> '{}';
    if v_inner is not null then
      perform gateledger_private.policy_fault(v_place,
        format('the field %s is a table', gateledger_private.quoted(v_inner)),
        format('Quote a tool name that has a dot: [tools.%s].', gateledger_private.quoted(v_name || '.' || v_inner)));
    end if;

    perform gateledger_private.check_policy_fields(v_place, v_tool,
      v_times || '{"default": ["allow", "review", "reject"], "rules": "array"}', '{}');
    perform gateledger_private.check_rule(format('%s, rule %s', v_place, n), rule)
    from jsonb_array_elements(v_tool -> 'rules') with ordinality r (rule, n);
  end loop;
end
$$;

comment on function gateledger_private.check_policy is 'Refuses a whole policy for its first fault.';
