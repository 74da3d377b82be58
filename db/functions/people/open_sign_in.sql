create or replace function gateledger_private.open_sign_in(person_id bigint)
returns text
language plpgsql volatile
as $$
declare
  v_token text := 'gls_' || gateledger_private.random_hex(32);
begin
  delete from gateledger_private.sign_ins s where s.person_id = open_sign_in.person_id and s.expires_at <= now();
  insert into gateledger_private.sign_ins (digest, person_id, expires_at)
  values (gateledger_private.secret_digest(v_token), open_sign_in.person_id, now() + interval '24 hours');
  return v_token;
end
$$;

comment on function gateledger_private.open_sign_in is
  'Starts a day''s session for a person who has proved who they are, and returns its token.';
