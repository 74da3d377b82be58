create or replace function gateledger_private.check_throttle(name text, address text)
returns void
language plpgsql stable
as $$
declare
  v_key text := gateledger_private.name_key(gateledger_private.checked_text('name', name, 200, required => true));
begin
  -- The wider bound is higher, so that one stranger cannot lock a person out from everywhere.
  if (
    select count(*) filter (where f.address = check_throttle.address) >= 10 or count(*) >= 100
    from gateledger_private.sign_in_failures f
    where f.name_digest = gateledger_private.secret_digest(v_key) and f.failed_at > now() - interval '15 minutes'
  ) then
    perform gateledger_private.fail('too_many', 'There were too many wrong passwords for this name.',
      'Wait 15 minutes, or ask an admin for a new link.');
  end if;
end
$$;

comment on function gateledger_private.check_throttle is
  'Refuses a name that failed 10 times from this address, or 100 times in all, within 15 minutes.';
