create or replace function gateledger_private.shared_terms(terms gateledger_private.precedent_term[], prose text)
returns text[]
language plpgsql stable
as $$
declare
  v_shared text[];
begin
  select array_agg(t.word order by t.weight desc, t.word) into v_shared
  from unnest(terms) t
  where (t.word in (select w.word from gateledger_private.prose_words(prose) w)) is true -- Hashed once, never joined.
  having sum(t.evidence) >= 1;
  return v_shared[:10];
end
$$;

comment on function gateledger_private.shared_terms is
  'The ten weightiest terms that a text holds, or null when they do not make it alike. The index also has the words of
  keys, so this is what keeps a key from counting.';
