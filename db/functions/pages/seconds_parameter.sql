create or replace function gateledger_app.seconds_parameter(value text)
returns integer
language sql stable security definer
set search_path = pg_catalog, pg_temp
return gateledger_private.integer_parameter(jsonb_build_object('The time', value), 'The time');

comment on function gateledger_app.seconds_parameter is 'A number of seconds out of a form. Blank gives null.';
