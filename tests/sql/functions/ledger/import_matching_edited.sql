-- An entry whose date or artifact was mended after its import is no second row.
\ir ../../begin.psql
select plan(4);

select import_run(ledger_file(rating(1, 'a'), rating(2, 'b'), rating(3, 'c')));
create function tap.mended() returns text
language sql return outcomes(import_run(ledger_file(rating(1, 'a'), rating(2, 'b', '2026-03-09'), rating(30, 'c'))));

select is(mended(), 'already_present=1 differs=2', 'both are held back');
select gateledger.record_decision('pr', 'shop', '{}', retracts_id => id_of('c'));
select is(mended(), 'imported=1 already_present=1 differs=1', 'retracting the first row lets the mended entry in');
select is(outcomes(import_run(ledger_file(rating(1, 'a'), rating(2, 'b'), rating(1, 'a', '2026-03-10'), rating(5, 'b')))),
  'imported=2 already_present=2', 'a like entry beside the old one is a new rating');
select is(outcomes(import_run(ledger_file(rating(2, 'b', '2026-04-01')))), 'imported=1', 'and so is one in a file that starts afresh');

select * from finish();
