create or replace function gateledger_app.scrape(credential text, out status integer, out response text)
language plpgsql stable
set search_path = pg_catalog, pg_temp
as $$
declare
  v_hint text;
begin
  perform gateledger_app.readable_view(credential, 'metrics');

  with samples as (
    select m.family, m.type, m.help, m.name, m.labels, concat(
      m.name,
      (select '{' || string_agg(key || '=' || value, ',') || '}' from jsonb_each(m.labels)),
      ' ', m.value, e'\n') as line
    from gateledger.metrics m
  ), families as (
    -- A histogram's buckets must be in the order of their bounds.
    select s.family, format(e'# HELP %1$s %2$s\n# TYPE %1$s %3$s\n%4$s', s.family, s.help, s.type,
      string_agg(s.line, '' order by s.name, (s.labels ->> 'le')::numeric, s.labels)) as lines
    from samples s group by s.family, s.type, s.help
  )
  select 200, string_agg(f.lines, '' order by f.family) into status, response from families f;
exception when others then
  get stacked diagnostics v_hint = pg_exception_hint;
  select e.status, e.response::text into status, response
  from gateledger_app.error_response(sqlstate, sqlerrm, v_hint) e;
  if status is null then
    raise;
  end if;
end
$$;

comment on function gateledger_app.scrape is
  'The view metrics in Prometheus''s text format, for a key that may read it, with the server login''s own privileges.';
