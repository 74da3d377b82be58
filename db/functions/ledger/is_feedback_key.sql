create or replace function gateledger_private.is_feedback_key(key text)
returns boolean
language sql immutable parallel safe
-- The first test spares nearly every key the costly second: in plain ASCII, only a K reads as one.
return (octet_length(key) <> length(key) or strpos(lower(key collate "C"), 'k') > 0)
  and regexp_replace(lower(normalize(key, nfkc) collate "und-x-icu"), '[^[:alnum:]]+', '', 'g') = 'humanfeedback';

comment on function gateledger_private.is_feedback_key is 'Whether a key reads as human_feedback, however it is dressed.';
