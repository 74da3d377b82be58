create or replace function gateledger_private.is_feedback_key(key text)
returns boolean
language sql immutable strict parallel safe
-- normalize() takes quadratic time on a run of combining marks, so long runs are broken up with U+034F, as
-- Unicode's stream-safe format does. That is no letter, and is stripped again.
return regexp_replace(lower(normalize(regexp_replace(key, '[^ -~]{30}', U&'\\&\034F', 'g'), nfkc) collate "und-x-icu"),
  '[^[:alnum:]]+', '', 'g') = 'humanfeedback';

comment on function gateledger_private.is_feedback_key is
  'Whether a key reads as human_feedback, however it is dressed.';
