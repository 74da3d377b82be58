-- A whole run over one file, as the current role. It returns the run's report.
create function tap.import_run(
  content text, name text default 'PR_MERGE_GATE_SHOP_LEDGER.json', pins text default null,
  dry_run boolean default false, include_live boolean default false, gate text default null, surface text default null,
  source text default 'test'
) returns jsonb
language plpgsql as $$
declare
  v_run uuid := gateledger.start_import(source, pins, dry_run, include_live);
begin
  perform gateledger.import_file(v_run, name, content, gate, surface);
  return gateledger.finish_import(v_run);
end
$$;

-- The outcomes of a report that are not zero, as "imported=2 rejected=1".
create function tap.outcomes(report jsonb) returns text
language sql return (
  select coalesce(string_agg(counter || '=' || (report ->> counter), ' ' order by n), '')
  from unnest('{imported,already_present,differs,recorded_live,rejected,feedback_imported,unresolved,files_failed}'::text[])
    with ordinality c (counter, n)
  where report -> counter > '0'
);

-- The report of a run's only file.
create function tap.only_file(report jsonb) returns jsonb
language sql return jsonb_path_query_first(report, '$.per_file.*');

-- The text of an entry on pull request n. more is further members, as text.
create function tap.rating(n integer, title text, day text default '2026-03-04', more text default null) returns text
language sql return format('{"pr": "https://g.example.com/%s", "decided_at": "%s", "decision": "hold", "title": "%s"%s}',
  n, day, title, ', ' || more);

create function tap.ledger_file(variadic entries text[]) returns text
language sql return '[' || array_to_string(entries, E',\n') || ']';

create function tap.key_of(title text) returns text
language sql return (select string_agg(d.source_key, ' ' order by d.id) from gateledger.decisions d where d.title = key_of.title);

create function tap.notes_on(title text) returns text
language sql return (
  select string_agg(n.verdict, ' ' order by n.id)
  from gateledger.notes n join gateledger.decisions d on d.id = n.decision_id where d.title = notes_on.title
);
