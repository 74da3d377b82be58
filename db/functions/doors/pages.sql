-- What every page shares. How a page looks is not decided here.

create or replace function gateledger_app.viewer(token text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_person gateledger_private.people;
  v_theirs gateledger_private.inbox_filter;
begin
  v_theirs.mine := true;
  perform gateledger_private.present(token, 'web');
  v_person := gateledger_private.presented_person();
  return jsonb_build_object('viewer', jsonb_build_object(
    'name', v_person.name,
    'admin', v_person.admin,
    'pauses', array(
      select to_jsonb(p) from gateledger_private.pauses_seen(v_person) p
      order by p.key_name is null desc, p.task_id is null desc, p.id desc limit 4
    ),
    'waiting', (
      select count(*) from (
        select from gateledger_private.matching_threads(v_theirs, v_person) t
        where t.state = 'pending_review' and t.expires_at > statement_timestamp() limit 1000
      ) up_to_a_thousand
    )
  ));
end
$$;

comment on function gateledger_app.viewer is
  'Presents a session for the rest of the transaction, and gives what every page shows of its person. It writes
  nothing.';

create or replace function gateledger_app.claim_form(form_key text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  -- Of two sendings at once, the second waits here until the first commits or is refused.
  insert into gateledger_private.sent_forms (digest) values (gateledger_private.secret_digest(form_key))
  on conflict do nothing;
  if found then
    return null;
  end if;
  return (
    select gateledger_private.decrypted(f.result, form_key)::jsonb from gateledger_private.sent_forms f
    where f.digest = (select gateledger_private.secret_digest(form_key))
  );
end
$$;

comment on function gateledger_app.claim_form is
  'What this form gave when it was sent before. Null means that it is new: act, and call finish_form in this
  transaction.';

create or replace function gateledger_app.finish_form(form_key text, result jsonb)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  update gateledger_private.sent_forms f
  set result = gateledger_private.encrypted(coalesce(finish_form.result, 'null')::text, form_key)
  where f.digest = (select gateledger_private.secret_digest(form_key));

  delete from gateledger_private.sent_forms f where f.digest = any (array(
    select stale.digest from gateledger_private.sent_forms stale
    where stale.sent_at < now() - interval '24 hours'
    limit 10 for update skip locked
  ));
  return result;
end
$$;

comment on function gateledger_app.finish_form is
  'Keeps and returns what a claimed form gave, and forgets a few forms that can no longer be sent.';

create or replace function gateledger_app.form_was_sent(form_key text)
returns boolean
language sql stable security definer
set search_path = pg_catalog, pg_temp
return exists (
  select from gateledger_private.sent_forms f where f.digest = (select gateledger_private.secret_digest(form_key))
);

comment on function gateledger_app.form_was_sent is 'Whether this form has taken effect.';

create or replace function gateledger_app.seconds_parameter(value text)
returns integer
language sql stable security definer
set search_path = pg_catalog, pg_temp
return gateledger_private.counting_number('The time', gateledger_private.trimmed(value));

comment on function gateledger_app.seconds_parameter is 'A number of seconds out of a form. Blank gives null.';

create or replace function gateledger_app.people_page(token text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
begin
  perform gateledger_private.signed_in_admin();
  return v_viewer || jsonb_build_object(
    'people', array(select to_jsonb(p) from gateledger.people p order by lower(p.name)),
    'members', array(select to_jsonb(m) from gateledger.group_members m order by m.group_name, lower(m.person)),
    'policy_groups', array(
      select distinct needed ->> 'reviewers'
      from gateledger_private.policy_tools t,
        unnest(array[t.requirement] || array(select (r.finding).requirement from unnest(t.rules) r)) needed
      where needed ->> 'reviewers' is not null
    )
  );
end
$$;

comment on function gateledger_app.people_page is
  'The people, their groups, and the groups that the policy in force names, for a signed-in admin.';
