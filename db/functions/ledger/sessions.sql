-- The agent sessions that have recorded.

create or replace function gateledger_private.register_session(id text)
returns void
language plpgsql volatile
as $$
begin
  -- The lock keeps delete_session away until the decision that points here has committed.
  perform from gateledger_private.sessions s where s.id = register_session.id limit 1 for key share;
  if not found then
    insert into gateledger_private.sessions (id) values (register_session.id);
  end if;
end
$$;

comment on function gateledger_private.register_session is 'Makes sure that a writing session exists.';

create or replace function gateledger.delete_session(id text)
returns void
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  delete from gateledger_private.sessions s where s.id = delete_session.id;
  if not found then
    perform gateledger_private.fail('not_found', format('There is no session %s.', gateledger_private.quoted(id)),
      'Sessions are listed in gateledger.decisions.writing_session_id.');
  end if;
end
$$;

comment on function gateledger.delete_session is
  'Forgets an agent session. Its decisions stay, with writing_session_id cleared.

  id: The session''s id.
  returns: Nothing.';
