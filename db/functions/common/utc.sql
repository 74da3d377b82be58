create or replace function gateledger_private.utc(moment timestamptz)
returns text
language sql stable strict parallel safe
return to_char(moment at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"');

comment on function gateledger_private.utc is 'A moment in RFC 3339, the same whatever the session''s time zone.';
