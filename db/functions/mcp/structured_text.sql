create or replace function gateledger_private.structured_text(value jsonb)
returns text
language sql immutable strict parallel safe
-- A client would decode a JSON escape and hand its model the raw character, so the backslash is escaped as well.
return gateledger_private.visible(value::text, lead => '\\u', keep_joiners => true);

comment on function gateledger_private.structured_text is
  'JSON for structuredContent, whose strings spell each invisible character out as the six characters of its escape.';
