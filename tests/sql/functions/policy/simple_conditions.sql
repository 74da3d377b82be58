\ir ../../begin.psql
\ir ../../helpers/policy.psql
select no_plan();
set local role gateledger_admin;

-- a and b are true above 0, false at 0, and in doubt as text.
\set a '{"type": "upper_limit", "key": "a", "value": 0}'
\set b '{"type": "upper_limit", "key": "b", "value": 0, "optional": true}'
select is(truth(format(condition, :'a', :'b')::jsonb, 'review', payload::jsonb), expected, condition || ' of ' || payload)
from (values
  ('{"all": [%s, %s]}', '{"a": 1, "b": 1}', 'true'),
  ('{"all": [%s, %s]}', '{"a": "?", "b": 1}', 'doubt'),
  ('{"all": [%s, %s]}', '{"a": "?", "b": 0}', 'false'),
  ('{"any": [%s, %s]}', '{"a": "?", "b": 1}', 'true'),
  ('{"any": [%s, %s]}', '{"a": "?", "b": 0}', 'doubt'),
  ('{"not": %s}', '{"a": 0}', 'true'),
  ('{"not": %s}', '{}', 'doubt'),
  ('{"not": %2$s}', '{}', 'false'),
  ('{"not": {"not": %2$s}}', '{}', 'false'),
  ('{"not": {"all": [%s, %s]}}', '{"a": 1}', 'false'),
  ('{"not": {"all": [%s, %s]}}', '{"a": 0}', 'true'),
  ('{"not": {"any": [%s, %s]}}', '{"a": 0}', 'false'),
  ('%s', '{"a": 0, "A": 1}', 'doubt'),
  ('%s', '{"a": 1, "A": 0}', 'true'),
  ('%2$s', '{"B": 1}', 'doubt'),
  ('%s', '{"a": 0, "Other": {"A": 1}}', 'false')
) cases (condition, payload, expected);

\set each '{"type": "upper_limit", "key": "items.*.size", "value": 0, "optional": true}'
select is(array[
  truth(:'each', 'allow', payload), truth(:'each', 'review', payload),
  truth(jsonb_build_object('not', :'each'::jsonb), 'allow', payload), truth(jsonb_build_object('not', :'each'::jsonb), 'review', payload)
], expected::text[], 'allow, review, and each under not: ' || items)
from (values
  ('[{"size": 1}, {"size": 1}]', '{true,true,false,false}'),
  ('[{"size": 1}, {"size": 0}]', '{false,true,false,true}'),
  ('[{"size": 0}]', '{false,false,true,true}'),
  ('[{"size": 1}, {}]', '{false,true,false,false}'),
  ('[{"size": 1}, 7]', '{doubt,true,false,doubt}'),
  ('[{"size": 1, "\u017fize": 0}]', '{doubt,true,false,doubt}'),
  ('[]', '{false,false,false,false}'),
  ('{"size": 1}', '{doubt,doubt,doubt,doubt}')
) cases (items, expected), jsonb_build_object('items', items::jsonb) payload;

select is(truth(:'each'::jsonb - 'optional', 'allow', '{"items": []}'), 'doubt', 'an empty list is an absent key');
select is(truth(:'each', 'allow', jsonb_build_object('items', array_fill('{"size": 1}'::jsonb, array[members]))), expected, members || ' members')
from (values (1000, 'true'), (1001, 'doubt')) cases (members, expected);
select is(truth('{"type": "upper_limit", "key": "orderId", "value": 0}', 'allow', '{"orderId": 1, "orderid": 0}'), 'doubt',
  'a second spelling in small letters');

select is(truth(jsonb_build_object('type', 'regex', 'key', 'k', 'value', regex), 'reject', jsonb_build_object('k', rpad('--force push', size))),
  expected, regex || ' on ' || size)
from (values
  ('(?=.*push)(?=.*--force)', 4000, 'true'), ('(?=.*push)(?=.*--force)', 65536, 'doubt'),
  ('(-)\1', 200, 'true'), ('(-)\1', 300, 'doubt'), ('force.*push', 500000, 'true')
) cases (regex, size, expected);

select is(truth('{"type": "caller", "values": ["support-*", "a_b"]}', 'allow', '{}', caller), expected, 'the caller ' || caller)
from (values ('support-eu', 'true'), ('a_b', 'true'), ('axb', 'false'), ('my-support-eu', 'false')) cases (caller, expected);

-- 2026-03-27 is a Friday, and summer time in Paris starts two days later.
select is(truth(('{"type": "hours", "zone": "Europe/Paris"}' || hours::jsonb), 'allow', '{}', made_at => moment::timestamptz),
  expected, hours || ' at ' || moment)
from (values
  ('{"from": "09:00", "to": "17:00"}', '2026-03-27 08:00Z', 'true'),
  ('{"from": "09:00", "to": "17:00"}', '2026-03-27 07:59:59Z', 'false'),
  ('{"from": "09:00", "to": "17:00"}', '2026-03-27 16:00Z', 'false'),
  ('{"from": "09:00", "to": "17:00"}', '2026-03-30 07:00Z', 'true'),
  ('{"days": ["fri"]}', '2026-03-27 23:00Z', 'false'),
  ('{"from": "22:00", "to": "06:00", "days": ["fri"]}', '2026-03-27 22:00Z', 'true'),
  ('{"from": "22:00", "to": "06:00", "days": ["fri"]}', '2026-03-28 02:00Z', 'true'),
  ('{"from": "22:00", "to": "06:00", "days": ["fri"]}', '2026-03-27 02:00Z', 'false')
) cases (hours, moment, expected);

select * from finish();
