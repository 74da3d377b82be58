create or replace function gateledger.remove_notice_target(id bigint)
returns void
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  delete from gateledger_private.notice_targets t where t.id = remove_notice_target.id;
  if not found then
    perform gateledger_private.fail('not_found', format('There is no notice target %s.', id),
      '"gateledger notify list" gives their ids.');
  end if;
end
$$;

comment on function gateledger.remove_notice_target is
  'Stops the notices to a target, and forgets its URL.

  id: The target, as the view notice_targets lists it.
  returns: Nothing.';
