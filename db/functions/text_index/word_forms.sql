create or replace function gateledger_private.word_forms(piece text)
returns text[]
language sql immutable parallel safe
-- Each form is a part of the piece, so whatever is found in a form is in the entry. "lib/cart_total.py:" gives
-- lib/cart_total.py, lib, cart, total and py. "\nfix" gives nfix and fix.
return case
  when piece collate "C" ~ '^[a-z0-9 ]*$' then array[piece]
  else string_to_array(gateledger_private.cut_at_ids(gateledger_private.bare_word(piece)), ' ')
  || regexp_split_to_array(
    regexp_replace(piece collate "C", '^\\[nrt]', ''),
    -- The punctuation of ASCII, Latin-1, typography and CJK.
    '[\u0001-\u002f\u003a-\u0060\u007b-\u00bf\u2000-\u206f\u3000-\u3003\uff01-\uff0f]+'
  )
end;

comment on function gateledger_private.word_forms is
  'The words that a piece is filed under, some perhaps empty or repeated. A change to it needs a migration
  that rebuilds the index.';
