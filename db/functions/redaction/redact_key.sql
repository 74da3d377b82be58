create or replace function gateledger_private.redact_key(
  value jsonb, path text[], marker text, secrets jsonb[], out kept jsonb, out hidden jsonb
)
language plpgsql stable parallel safe
as $$
begin
  -- users.token is taken for users.*.token where users is a list, rather than keeping every token.
  if jsonb_typeof(value) = 'array' and path[1] !~ '^([*]|[0-9]+)$' then
    path := '*'::text || path;
  end if;
  if path[1] = '*' and jsonb_array_length(jsonb_path_query_array(value,
    case jsonb_typeof(value) when 'object' then '$.*' else '$[*]' end::jsonpath)) > 5000
  then
    perform gateledger_private.fail('too_large', 'The policy redacts inside a list or object of over 5,000 members.',
      'Send fewer at a time.');
  end if;

  kept := value;
  if path = '{}' then
    kept := to_jsonb(gateledger_private.numbered_marker(marker, array_position(secrets, value)));
    hidden := jsonb_build_array(value);
  elsif jsonb_typeof(value) = 'object' then
    select value || coalesce(jsonb_object_agg(member.key, inside.kept), '{}'),
      jsonb_path_query_array(jsonb_agg(inside.hidden), 'strict $[*][*]')
    into kept, hidden
    from jsonb_each(redact_key.value) member (key, item),
      gateledger_private.redact_key(member.item, path[2:], marker, secrets) inside
    where (path[1] = '*' or gateledger_private.fold(member.key) = path[1]) and inside.hidden is not null;
  elsif jsonb_typeof(value) = 'array' and value <> '[]' then
    select jsonb_agg(coalesce(inside.kept, member.item) order by member.n),
      jsonb_path_query_array(jsonb_agg(inside.hidden) filter (where inside.hidden is not null), 'strict $[*][*]')
    into kept, hidden
    from jsonb_array_elements(redact_key.value) with ordinality member (item, n)
    left join lateral (
      select * from gateledger_private.redact_key(member.item, path[2:], marker, secrets)
      where path[1] in ('*', (member.n - 1)::text)
    ) inside on true;
  end if;
end
$$;

comment on function gateledger_private.redact_key is
  'JSON with a marker at a folded path, numbered by its value''s place in secrets, and a list of what stood there.
  That is null when nothing did.';
