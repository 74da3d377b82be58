-- Each act of administration leaves one sealed row, with who did it and no secret.
\ir ../begin.psql
select plan(13);

create function tap.logged(statements text) returns text
language plpgsql as $$
declare
  v_last bigint := (select coalesce(max(id), 0) from gateledger.admin_events);
begin
  execute statements;
  return (select string_agg(concat_ws(' ', action, subject), ', ' order by id) from gateledger.admin_events where id > v_last);
end
$$;

set local role gateledger_admin;
set local application_name = 'gateledger as dana';
select is(logged($$select gateledger.create_key('k', '{read}'), gateledger.rotate_key('k'), gateledger.revoke_key('k')$$),
  'key.created k, key.rotated k, key.revoked k', 'keys');
select is(logged($$select gateledger.add_person('Ada', true), gateledger.reset_person('ada'), gateledger.disable_person('ada'),
    gateledger.disable_person('ada'), gateledger.reset_person('ada')$$),
  'person.added Ada, person.reset Ada, person.disabled Ada, person.reset Ada', 'people, once for each change');
select is(logged($$select gateledger.add_group_member('ops', 'ada'), gateledger.add_group_member('ops', 'ada'),
    gateledger.remove_group_member('ops', 'ada')$$), 'group.member_added ops, group.member_removed ops', 'groups');
select is(logged($$select gateledger.add_gate('deploy', 'url'), gateledger.apply_policy(example_policy()), gateledger.void_tokens()$$),
  'gate.added deploy, policy.applied 1, tokens.voided', 'gates, policy and voiding');
select is(logged($$select gateledger.set_webhook(null, 'https://me:SECRET@hooks.example.com:8443/SECRET?SECRET'),
    gateledger.rotate_webhook(null), gateledger.remove_webhook(null)$$), 'webhook.set, webhook.rotated, webhook.removed', 'webhooks');
select is(logged($$select gateledger.finish_import(gateledger.start_import('/archive')),
    gateledger.finish_import(gateledger.start_import('/rehearsal', dry_run => true))$$),
  'import.started /archive, import.failed /archive', 'imports, but for a dry run');

reset role;
select matches(logged($$insert into gateledger_private.notice_targets (url) values ('slack://SECRET/SECRET');
    update gateledger_private.notice_targets set last_result = 'sent'; delete from gateledger_private.notice_targets$$),
  '^notice.added \d+, notice.removed \d+$', 'notices');
select results_eq('select distinct actor, person, self_declared_os_user from gateledger.admin_events',
  $$select session_user::text collate "default", null::text, 'dana'$$, 'each names the login, and the OS user that was declared');

set local application_name = '';
select sign_in('ada');
set local role gateledger_human;
select gateledger_app.manage_person('add', 'Bo', false);
reset role;
select results_eq($$select actor, person, self_declared_os_user from gateledger.admin_events where subject = 'Bo'$$,
  $$values ('Ada', 'Ada', null::text)$$, 'in the browser, the signed-in person');

select gateledger.checkpoint();
select is_empty($$select leaf from gateledger.sealed_log where leaf ~ 'SECRET|glk_|gll_|whsec_|[0-9a-f]{32}'$$, 'no leaf holds a secret');
select matches(found_after($$alter table gateledger_private.admin_events disable trigger admin_events_append_only;
  update gateledger_private.admin_events set person = null where subject = 'Bo'$$), '^changed admin_event$', 'an edit shows');

select gateledger.add_group_member('guests', 'Bo');
select is(logged($$update gateledger_private.group_members set group_name = 'finance'$$),
  'group.member_removed guests, group.member_added finance', 'so does moving someone to another group by hand');

insert into gateledger_private.sessions (id) values ('run-7'), ('run-7');
select is(logged($$select gateledger.delete_session('run-7')$$), 'session.deleted', 'a session is forgotten once, and without its id');

select * from finish();
