create or replace function gateledger.add_notice_target(url text, group_name text default null)
returns bigint
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_url text := gateledger_private.checked_text('url', url, 2000, required => true);
  v_group text := gateledger_private.name_key(gateledger_private.checked_text('group_name', group_name, 200));
  v_id bigint;
begin
  -- The URL is a secret, so no message repeats it.
  if v_url !~* '^[a-z][a-z0-9+.-]{0,30}://' then
    perform gateledger_private.fail('invalid_argument', 'The URL does not start with a scheme.',
      'Give an Apprise URL, such as slack://… or mailtos://….');
  end if;

  -- Adds take turns, so that the same one made twice at once does not double every notice.
  perform pg_advisory_xact_lock(hashtext('gateledger.add_notice_target'));
  select t.id into v_id from gateledger_private.notice_targets t
  where t.url = v_url and t.group_name is not distinct from v_group;
  if not found then
    insert into gateledger_private.notice_targets (url, group_name) values (v_url, v_group) returning id into v_id;
  end if;
  return v_id;
end
$$;

comment on function gateledger.add_notice_target is
  'Has reviewers told, from now on, when a thread waits for them. It is safe to repeat.

  url: An Apprise URL. It is a secret, and no view shows more than its scheme.
  group_name: Tell only of threads that need this group.
  returns: The target''s id.';
