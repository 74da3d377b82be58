create or replace function gateledger_app.notice_urls()
returns table (id bigint, url text)
language sql stable security definer
set search_path = pg_catalog, pg_temp
begin atomic
  select t.id, t.url from gateledger_private.notice_targets t order by t.id;
end;

comment on function gateledger_app.notice_urls is 'For "gateledger notify test", which needs no running server.';
