-- An import's work follows its entries, not the rows that are there already. It is counted in rows read.
\ir ../../begin.psql
select plan(2);

create function tap.import_four_files(shape text, label text) returns void
language plpgsql as $$
begin
  for v_file in 1 .. 4 loop
    perform import_run((select ledger_file(variadic array_agg(format(shape, v_file * 1000 + n))) from generate_series(1, 100) n),
      format('PR_MERGE_GATE_%s%s_LEDGER.json', label, v_file));
  end loop;
end
$$;

select cmp_ok(rows_read($$select import_four_files('{"pr": "https://g.example.com/%s", "decided_at": "2026-03-04"}', 'A')$$, 'gate_decisions'),
  '<', 4000::bigint, '400 entries');
select cmp_ok(rows_read($$select import_four_files('{"title": "%s"}', 'B')$$, 'gate_decisions'),
  '<', 4000::bigint, '400 with no artifact');

select * from finish();
