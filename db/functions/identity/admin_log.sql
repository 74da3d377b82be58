create or replace function gateledger_private.log_admin_event(action text, subject text, details jsonb default '{}')
returns bigint
language plpgsql volatile
as $$
declare
  v_id bigint;
begin
  insert into gateledger_private.admin_events (action, subject, details, person, self_declared_os_user)
  values (action, subject, jsonb_strip_nulls(details),
    (
      select p.name from gateledger_private.sign_ins s join gateledger_private.people p on p.id = s.person_id
      where s.digest = (select gateledger_private.secret_digest(current_setting('gateledger.credential', true)))
    ),
    -- The application name is the one thing that a client can declare once, and a transaction pooler passes on.
    substring(current_setting('application_name') from '^gateledger as (.+)'))
  returning id into v_id;
  return v_id;
end
$$;

comment on function gateledger_private.log_admin_event is
  'Records an act of administration, with the login, the signed-in person and the OS user that the client declared.';

create or replace function gateledger_private.url_origin(url text)
returns text
language sql immutable strict parallel safe
return regexp_replace(url, '^([^:/?#]+://)(?:[^/?#]*@)?([[][^]/?#]*[]]|[^:/?#]*).*', '\1\2');

comment on function gateledger_private.url_origin is
  'The scheme and host of a URL, since its user, path and query can be secrets. What is no URL stays as it is.';
