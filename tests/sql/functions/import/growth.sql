-- An import's work follows its entries, not the rows that are there already. It is counted in rows read.
\ir ../../begin.psql
select plan(2);

create function pg_temp.rows_read() returns bigint
language sql return (
  select sum(pg_stat_get_xact_tuples_returned(oid)) from (
    select indexrelid from pg_index where indrelid = 'gateledger_private.gate_decisions'::regclass
    union all select 'gateledger_private.gate_decisions'::regclass
  ) relations (oid)
);

create function pg_temp.reads_to_import(shape text, label text) returns bigint
language plpgsql as $$
declare
  v_before bigint := pg_temp.rows_read();
begin
  for v_file in 1 .. 4 loop
    perform import_run((select ledger_file(variadic array_agg(format(shape, v_file * 1000 + n))) from generate_series(1, 100) n),
      format('PR_MERGE_GATE_%s%s_LEDGER.json', label, v_file));
  end loop;
  return pg_temp.rows_read() - v_before;
end
$$;

select cmp_ok(pg_temp.reads_to_import('{"pr": "https://g.example.com/%s", "decided_at": "2026-03-04"}', 'A'), '<', 4000::bigint, '400 entries');
select cmp_ok(pg_temp.reads_to_import('{"title": "%s"}', 'B'), '<', 4000::bigint, '400 with no artifact');

select * from finish();
