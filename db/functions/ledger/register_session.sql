create or replace function gateledger_private.register_session(id text)
returns void
language plpgsql volatile
-- The plan is kept, and must still suit when the table has grown from nothing.
set enable_seqscan = off
set jit = off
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
