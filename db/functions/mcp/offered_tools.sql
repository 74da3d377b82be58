create or replace function gateledger_private.offered_tools(tool_groups text)
returns setof gateledger_private.tools
language plpgsql stable
as $$
declare
  v_scopes text[] := (gateledger_private.presented_key()).scopes;
  v_asked text[] :=
    array_remove(array(select gateledger.normalize_surface(g) from string_to_table(tool_groups, ',') g), null);
  v_valid text[] := array(
    select distinct tool_group || twin from gateledger_private.tools, unnest('{"",_readonly}'::text[]) twin order by 1
  );
  v_unknown text := (select min(g) from unnest(v_asked) g where g <> all (v_valid));
begin
  if v_unknown is not null then
    perform gateledger_private.fail('invalid_argument',
      format('There is no tool group %s.', gateledger_private.quoted(v_unknown)),
      format('%s The groups are %s.', gateledger_private.did_you_mean(v_unknown, v_valid),
        array_to_string(v_valid, ', ')));
  end if;

  return query
  select * from gateledger_private.tools t
  where gateledger_private.has_scope(v_scopes, gateledger_private.function_scope(t.function)) and (
    (t.base and v_asked = '{}')
    or t.tool_group = any (v_asked)
    or (t.read_only and t.tool_group || '_readonly' = any (v_asked))
  )
  order by t.position;
end
$$;

comment on function gateledger_private.offered_tools is
  'The tools of a connection''s groups that the presented key''s scopes allow.';
