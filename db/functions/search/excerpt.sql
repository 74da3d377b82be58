create or replace function gateledger_private.excerpt(entry jsonb, query text)
returns jsonb
language plpgsql immutable strict
as $$
declare
  v_query text := gateledger_private.fold(query);
  v_field text;
  v_text text;
  v_at integer;
begin
  select array_to_string(leaf.path, '.'), leaf.value #>> '{}' into v_field, v_text
  from gateledger_private.leaves(entry) leaf
  where strpos(gateledger_private.fold(leaf.value #>> '{}'), v_query) > 0
  limit 1;

  -- No value holds it, so the match is in a key or runs across JSON's own punctuation.
  v_text := coalesce(v_text, entry::text);
  v_at := nullif(strpos(gateledger_private.fold(v_text), v_query), 0);

  return case when v_at is not null then jsonb_build_object(
    'field', gateledger_private.clip(v_field, 80),
    'before', reverse(gateledger_private.clip(reverse(left(v_text, v_at - 1)), 60)),
    'match', gateledger_private.clip(substr(v_text, v_at, length(query)), 200),
    'after', gateledger_private.clip(substr(v_text, v_at + length(query)), 100)
  ) end;
end
$$;

comment on function gateledger_private.excerpt is
  'Where an entry matches a search: the field, and the match with the text around it.';
