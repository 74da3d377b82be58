create or replace function gateledger_private.fold(value text)
returns text
language sql immutable strict parallel safe
-- İ and ς are the two letters that ICU does not lower one for one, whatever stands beside them.
return replace(lower(replace(value, U&'\0130', 'i') collate "und-x-icu"), U&'\03C2', U&'\03C3');

comment on function gateledger_private.fold is
  'Text for comparing without letter case, the same under every database locale.';
