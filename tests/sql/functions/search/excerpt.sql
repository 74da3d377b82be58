\ir ../../begin.psql
select plan(2);

select is(gateledger_private.excerpt('{"a": [{"b": "un ÉTÉ chaud"}]}', 'été'),
  '{"field": "a.0.b", "before": "un ", "match": "ÉTÉ", "after": " chaud"}', 'an excerpt names its field');
select is(gateledger_private.excerpt('{"Risk": 1}', 'risk": 1') ->> 'match', 'Risk": 1', 'a match outside any value');

select * from finish();
