\ir ../../begin.psql
select plan(5);

create function pg_temp.bounded(value text) returns text
language sql return format('select gateledger_private.checked_json(''x'', %L, 64, 1024)', value);

select lives_ok(pg_temp.bounded(repeat('[', 64) || repeat(']', 64)), 'the deepest value allowed');
select refuses(pg_temp.bounded(repeat('[', 65) || repeat(']', 65)), 'invalid_json', 'the smallest that is too deep');
select lives_ok(pg_temp.bounded('1e399'), 'the longest number allowed');
select refuses(pg_temp.bounded('1e400'), 'invalid_json', 'one that is small to store and too long to print');
select refuses(pg_temp.bounded('[1e399, 1e399, 1e399]'), 'too_large', 'and several that are together');

select * from finish();
