\ir ../../begin.psql
select plan(23);

select is(gateledger_private.coerce_argument('x', given::jsonb, type), wanted::jsonb, format('%s as %s', given, type))
from (values
  ('integer', '" 12 "', '12'),
  ('integer', '12.0', '12'),
  ('integer', '""', null),
  ('bigint', '"-123456789012345678"', '-123456789012345678'),
  ('text[]', '"a, b"', '["a", "b"]'),
  ('text[]', '"[\"a,b\"]"', '["a,b"]'),
  ('text[]', '[]', '[]'),
  ('boolean', '"Yes"', 'true'),
  ('jsonb', '"{\"a\": 1}"', '{"a": 1}')
) cases (type, given, wanted);

select refuses(format('select gateledger_private.coerce_argument(''x'', %L, %L)', given, type), 'invalid_argument',
  format('%s is no %s', left(given, 40), type))
from (values
  ('integer', '1.5'),
  ('integer', '4000000000'),
  ('integer', '"NaN"'),
  ('bigint', '"1e99999"'),
  ('bigint', '[1]'),
  ('boolean', '"maybe"'),
  ('boolean', '{}'),
  ('text[]', '1'),
  ('text[]', '["a", null]'),
  ('text[]', '[["a"]]'),
  ('text[]', to_json(repeat('1,', 1000) || '1')::text),
  ('text', 'true')
) cases (type, given);

create function gateledger.takes_a_date(day date) returns text language sql return 'x';
grant execute on function gateledger.takes_a_date to gateledger_reader;
select throws_like('call gateledger_private.register_calls()', 'gateledger.takes_a_date is open to agents%',
  'a type that requests cannot carry stops the install');
drop function gateledger.takes_a_date;
create function gateledger.gives_rows() returns setof text language sql as $$ select 'x' $$;
grant execute on function gateledger.gives_rows to gateledger_reader;
select throws_like('call gateledger_private.register_calls()', 'gateledger.gives_rows is open to agents%', 'and so do rows');

select * from finish();
