create or replace function gateledger_private.commit_durably()
returns void
language plpgsql volatile
as $$
begin
  -- A SET clause would revert before the commit. The stronger remote_apply is left alone.
  if current_setting('synchronous_commit') not in ('on', 'remote_apply') then
    perform set_config('synchronous_commit', 'on', true);
  end if;
end
$$;

comment on function gateledger_private.commit_durably is
  'Makes this transaction''s commit wait for the disk, and for any synchronous standby''s.';
