create or replace function gateledger_private.is_feedback_key(key text)
returns boolean
language plpgsql immutable strict parallel safe
set standard_conforming_strings = on
as $$
declare
  -- Some invisible characters count as letters, so they become spaces first.
  v_key text := regexp_replace(key, gateledger_private.invisible_pattern(), ' ', 'g');
begin
  -- normalize() takes quadratic time on a run of combining marks, so long runs are broken up with U+034F, as
  -- Unicode's stream-safe format does. That is no letter, and is stripped again.
  v_key := normalize(regexp_replace(v_key, '[^ -~]{30}', U&'\\&\034F', 'g'), nfkc);
  return regexp_replace(lower(v_key collate "und-x-icu"), '[^[:alnum:]]+', '', 'g') = 'humanfeedback';
end
$$;

comment on function gateledger_private.is_feedback_key is
  'Whether a key reads as human_feedback, however it is dressed.';
