create or replace function gateledger_private.word_holders(gate text, word text)
returns bigint
language plpgsql stable
-- The plan is kept, and must still suit when the vocabulary has grown from nothing.
set enable_seqscan = off
set jit = off
as $$
begin
  return (
    select coalesce(sum(v.entries), 0) from gateledger_private.vocabulary v
    where v.word = word_holders.word and gateledger_private.is_searched(v.gate, word_holders.gate)
  );
end
$$;

comment on function gateledger_private.word_holders is
  'How many of a search''s indexed entries hold exactly this word.';
