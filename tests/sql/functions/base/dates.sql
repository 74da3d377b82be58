\ir ../../begin.psql
select plan(44);

select is(gateledger_private.parse_date(spelling), '2026-09-02', spelling)
from unnest(array[
  '2026-09-02', ' 2026-9-2 ', '2026/09/02', '2026.09.02', '20260902', '20260902T101500Z', '2026-Sep-02',
  '2026-09-02T23:59:59-11:00', '2026-09-02T00:00:00.123+14:00', '2026-09-02 10:15', '2026-09-02 10:15:00 UTC',
  '2026-09-02T10:15:00+02:00[Europe/Paris]', '2 Sep 2026', '02-SEP-2026', '2nd September 2026', '2. Sept. 2026',
  'September 2, 2026', 'Sep 2nd 2026', 'Sep. 2, 2026 at 3:04 PM', 'Wed, 02 Sep 2026 10:15:00 GMT',
  'Wednesday, September 2, 2026'
]) spelling;

select is(gateledger_private.parse_date(spelling), null, spelling || ' is no date')
from unnest(array[
  '03/04/2026', '3.4.2026', '2026', '2026-09', 'yesterday', 'today', 'infinity', 'epoch', '2026-02-30', '2026-13-01',
  '2026-09-00', '0000-01-01', '9/2/26', '2 Foo 2026', 'Sep Oct 2026', '13/13/2026', '2026-09-02 or so', '', repeat('9', 200)
]) spelling;

select is(gateledger_private.parse_date('25/12/2026'), '2026-12-25', 'only one reading, day first');
select is(gateledger_private.parse_date('12/25/2026'), '2026-12-25', 'only one reading, month first');
select is(gateledger_private.parse_date('04/04/2026'), '2026-04-04', 'both readings agree');
select is(gateledger_private.parse_date('2028-02-29'), '2028-02-29', 'a leap day');

select * from finish();
