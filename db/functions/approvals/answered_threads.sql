create or replace function gateledger_app.answered_threads(thread_ids text[])
returns text[]
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  return array(
    select t.id from gateledger_private.review_threads t
    where t.id = any (thread_ids)
      and gateledger_private.state_at(t.state, t.expires_at, statement_timestamp()) <> 'pending_review'
  );
end
$$;

comment on function gateledger_app.answered_threads is
  'The poll behind NOTIFY: which of a server''s waiting clients to wake, in one query.';
