create or replace function gateledger_private.date_numbers(value text)
returns text[]
language sql immutable strict parallel safe
return regexp_match(left(gateledger_private.trimmed(value), 101) collate "C",
  '^((?:[A-Za-z]{3,9}\.?,? )?)([0-9]{1,2})(?:[-/.]|\. )([0-9]{1,2})(?:[-/.]|\. )([0-9]{4}|[0-9]{2})((?:[^0-9].*)?)$');

comment on function gateledger_private.date_numbers is
  'A date such as Wed 05/08/26 10:15 as its weekday, its three numbers and its time. Any other spelling gives null.';
