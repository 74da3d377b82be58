create or replace function gateledger_private.index_words(entry jsonb)
returns text[]
language plpgsql immutable strict parallel safe
set enable_sort = off
as $$
begin
  return array(
    select case when octet_length(word) > 1000 then ' ' else word end
    from (select distinct unnest(
      gateledger_private.split_words(gateledger_private.fold(entry::text) collate "C")) offset 0) pieces (word)
    where word <> ''
  );
end
$$;

comment on function gateledger_private.index_words is
  'The distinct words of an entry. One space, which no word can be, stands for any that is too long for an index.';
