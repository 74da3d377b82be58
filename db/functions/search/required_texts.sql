create or replace function gateledger_private.required_texts(filter gateledger_private.decision_filter)
returns text[]
language plpgsql stable
as $$
declare
  v_texts text[] := array_remove(array_prepend(filter.query, filter.words), null);
begin
  -- An entry that contains an object holds each of its strings and keys, so the text index can narrow by one.
  if filter.entry is not null then
    v_texts := v_texts || array(
      select left(part, 100)
      from (
        select string #>> '{}', 1 from jsonb_path_query(filter.entry, 'strict $.** ? (@.type() == "string")') string
        union all
        select jsonb_object_keys(filter.entry), 2
      ) parts (part, preference)
      where part <> '' order by preference, length(part) desc limit 1
    );
  end if;
  return array(select part from unnest(v_texts) part order by length(part) desc);
end
$$;

comment on function gateledger_private.required_texts is
  'Texts that every matching entry holds, longest first, since a long one tends to leave the fewest entries to read.';
