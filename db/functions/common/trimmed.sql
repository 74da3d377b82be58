create or replace function gateledger_private.trimmed(value text)
returns text
language sql immutable parallel safe
return nullif(btrim(value,
  U&' \0009\000A\000B\000C\000D\0085\00A0\1680'
  '\2000\2001\2002\2003\2004\2005\2006\2007\2008\2009\200A\2028\2029\202F\205F\3000\FEFF'
), '');

comment on function gateledger_private.trimmed is 'Text without the whitespace at its ends, or null when it is blank.';
