create or replace function gateledger_private.redacted_text(value text, hidden text[], secrets boolean, marker text)
returns text
language sql stable parallel safe
return case
  when secrets then
    gateledger_private.without_credentials(gateledger_private.without_values(value, hidden, marker), marker)
  else gateledger_private.without_values(value, hidden, marker)
end;

comment on function gateledger_private.redacted_text is
  'Text as it may be stored: without the hidden values and, if policy says so, without credentials.';
