create or replace function gateledger_private.did_you_mean(value text, known text[])
returns text
language sql stable parallel safe
return case
  when cardinality(known) > 0
  then format('Did you mean %s?', gateledger_private.quoted(gateledger_private.nearest(value, known), 200))
  else 'None is known yet.'
end;

comment on function gateledger_private.did_you_mean is 'A sentence that names the nearest known value.';
