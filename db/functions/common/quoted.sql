create or replace function gateledger_private.quoted(value text, max_length integer default 120)
returns text
language sql stable parallel safe
return coalesce(gateledger_private.visible(to_json(gateledger_private.clip(value, max_length))::text), 'null');

comment on function gateledger_private.quoted is
  'A caller''s text as a JSON string on one line, so that it cannot pass for our own words. A null length keeps it
  whole.';
