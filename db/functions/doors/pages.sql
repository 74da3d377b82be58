-- What every page shares. How a page looks is not decided here.

create or replace function gateledger_app.viewer(token text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_person gateledger_private.people;
begin
  perform gateledger_private.present(token, 'web');
  v_person := gateledger_private.presented_person();
  return jsonb_build_object('viewer', jsonb_build_object(
    'name', v_person.name,
    'admin', v_person.admin,
    'waiting', (
      select count(*) from (
        select from gateledger_private.review_threads t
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
    where f.digest = gateledger_private.secret_digest(form_key)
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
  where f.digest = gateledger_private.secret_digest(form_key);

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
  select from gateledger_private.sent_forms f where f.digest = gateledger_private.secret_digest(form_key)
);

comment on function gateledger_app.form_was_sent is 'Whether this form has taken effect.';

create or replace function gateledger_private.integer_parameter(query jsonb, name text)
returns integer
language plpgsql stable
as $$
declare
  v_text text := gateledger_private.trimmed(query ->> name);
begin
  if v_text !~ '^0*[1-9][0-9]{0,8}$' then
    perform gateledger_private.fail('invalid_filter', format('%s is %s.', name, gateledger_private.quoted(v_text)),
      'Give a whole number from 1 to 999999999.');
  end if;
  return v_text::integer;
end
$$;

comment on function gateledger_private.integer_parameter is
  'A page number or size out of a URL''s query. Blank gives null.';

create or replace function gateledger_private.text_parameter(query jsonb, name text)
returns text
language plpgsql stable
as $$
begin
  if jsonb_typeof(query -> name) = 'array' then
    perform gateledger_private.fail('invalid_filter', format('%s is given more than once.', name), 'Give one value.');
  end if;
  return gateledger_private.checked_text(name, query ->> name, 200);
end
$$;

comment on function gateledger_private.text_parameter is
  'Up to 200 characters out of a URL''s query, trimmed. Blank gives null.';

create or replace function gateledger_private.boolean_parameter(query jsonb, name text)
returns boolean
language plpgsql stable
as $$
declare
  v_text text := gateledger_private.text_parameter(query, name);
  v_value boolean := gateledger_private.parse_boolean(coalesce(v_text, 'false'));
begin
  if v_value is null then
    perform gateledger_private.fail('invalid_filter', format('%s is %s.', name, gateledger_private.quoted(v_text)),
      'Give true or false.');
  end if;
  return v_value;
end
$$;

comment on function gateledger_private.boolean_parameter is 'A yes or no out of a URL''s query. Blank gives false.';

create or replace function gateledger_app.seconds_parameter(value text)
returns integer
language sql stable security definer
set search_path = pg_catalog, pg_temp
return gateledger_private.integer_parameter(jsonb_build_object('The time', value), 'The time');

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
    'members', array(select to_jsonb(m) from gateledger.group_members m order by m.group_name, lower(m.person))
  );
end
$$;

comment on function gateledger_app.people_page is 'The people and their groups, for a signed-in admin.';
