create or replace function gateledger_app.link_holder(link text)
returns text
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_name text := (
    select p.name from gateledger_private.people p
    where p.link_digest = gateledger_private.secret_digest(link) and p.link_expires_at > now()
  );
begin
  if v_name is null then
    perform gateledger_private.fail('not_found', 'This link was used, was replaced or has expired.',
      'An admin can make a new one, on the People page or with "gateledger person reset".');
  end if;
  return v_name;
end
$$;

comment on function gateledger_app.link_holder is 'Whose password a one-time link sets. Asking does not spend it.';
