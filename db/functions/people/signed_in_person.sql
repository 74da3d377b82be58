create or replace function gateledger_private.signed_in_person()
returns text
language sql stable
return (gateledger_private.presented_person()).name;

comment on function gateledger_private.signed_in_person is 'The name under which a note or a review is written.';
