\ir ../../begin.psql
select plan(27);
set local timezone = 'UTC';

select is(gateledger_private.coerce_argument('x', given::jsonb, type), wanted::jsonb, format('%s as %s', given, type))
from (values
  ('integer', '" 12 "', '12'),
  ('smallint', '12', '12'),
  ('numeric', '"0.1000000000000000000001"', '0.1000000000000000000001'),
  ('date', '"2 Sep 2026"', '"2026-09-02"'),
  ('date', '""', null),
  ('timestamp with time zone', '"2026-09-02T14:30:00+02:00"', '"2026-09-02T12:30:00+00:00"'),
  ('uuid', '"A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11"', '"a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"'),
  ('bigint[]', '[1, "2"]', '[1, 2]'),
  ('bigint[]', '"1, 2"', '[1, 2]'),
  ('text[]', '"[\"a,b\"]"', '["a,b"]'),
  ('text[]', '[]', '[]')
) cases (type, given, wanted);

select refuses(format('select gateledger_private.coerce_argument(''x'', %L, %L)', given, type), 'invalid_argument',
  format('%s is no %s', left(given, 40), type))
from (values
  ('integer', '1.5'),
  ('smallint', '40000'),
  ('numeric', '"NaN"'),
  ('numeric', '"1e99999"'),
  ('date', '"yesterday"'),
  ('date', '"03/04/2026"'),
  ('date', '{}'),
  ('timestamp with time zone', '"2026-09-02 14:30"'),
  ('timestamp with time zone', '"2026-02-30T14:30:00Z"'),
  ('timestamp with time zone', '"now"'),
  ('uuid', '"a0eebc99"'),
  ('bigint[]', '1'),
  ('bigint[]', '[1, "two"]'),
  ('bigint[]', '[1, null]'),
  ('bigint[]', '[[1]]'),
  ('bigint[]', to_json(repeat('1,', 1000) || '1')::text)
) cases (type, given);

select * from finish();
