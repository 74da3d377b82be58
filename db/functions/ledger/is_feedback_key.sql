create or replace function gateledger_private.is_feedback_key(key text)
returns boolean
language sql immutable strict parallel safe
return regexp_replace(lower(normalize(key, nfkc) collate "und-x-icu"), '[^[:alnum:]]+', '', 'g') = 'humanfeedback';

comment on function gateledger_private.is_feedback_key is 'Whether a key reads as human_feedback, however it is dressed.';
