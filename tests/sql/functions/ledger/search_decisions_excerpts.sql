\ir ../../begin.psql
select plan(4);

select is(gateledger_private.excerpt('{"a": [{"b": "un ÉTÉ chaud"}]}', 'été'),
  '{"field": "a.0.b", "before": "un ", "match": "ÉTÉ", "after": " chaud"}', 'an excerpt names its field');
select is(gateledger_private.excerpt('{"Risk": 1}', 'risk": 1') ->> 'match', 'Risk": 1', 'a match outside any value');
select is(gateledger_private.excerpt('{"a": "said \"no\""}', '\"no\"') ->> 'match', '\"no\"', 'a query typed as JSON prints it');
select is(gateledger_private.excerpt((repeat('{"a": ', 60) || '"deep"' || repeat('}', 60))::jsonb, 'DEEP') - '{before,after}'::text[],
  '{"field": "a.a.a.a.a.a", "match": "deep"}', 'a deep match is named as far as six levels');

select * from finish();
