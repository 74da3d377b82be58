create or replace function gateledger_private.present(credential text, via text)
returns void
language plpgsql volatile
as $$
begin
  -- An empty setting means "my own login", so a missing credential must not be passed on as empty.
  perform set_config('gateledger.credential', coalesce(nullif(credential, ''), 'missing'), true),
    set_config('gateledger.via', via, true);
end
$$;

comment on function gateledger_private.present is
  'Makes a client''s credential the caller for the rest of the transaction.';
