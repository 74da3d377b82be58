\ir ../../begin.psql
select plan(28);
set local role gateledger_admin;

select throws_like(format('select gateledger.apply_policy(%L)', document), says, document)
from (values
  ('[]', 'At the top of the policy: this is not a table.'),
  ('{}', '%the field tools is missing%'),
  ('{"tool": {}}', '%the field "tool" is unknown%'),
  ('{"tools": {}, "token_expires_in": 0.5}', '%token_expires_in is 0.5%'),
  ('{"tools": {"a ": {}}}', 'At tools."a ": the name%'),
  ('{"tools": {"a": {"default": "deny"}}}', 'At tools.a: the default "deny" is unknown.'),
  ('{"tools": {"a": {"default": ["allow"]}}}', 'At tools.a: the default % is unknown.'),
  ('{"tools": {"files": {"delete": {"default": "reject"}}}}', 'At tools.files: the field "delete" is a table.'),
  ('{"tools": {"a": {"redact_secrets": true}}}', 'At tools.a: redact_secrets belongs at the top of the policy.'),
  ('{"tools": {"a": {"rules": {}}}}', 'At tools.a: rules is {}.')
) cases (document, says);

select throws_like(
  format('select gateledger.apply_policy(%L)', format('{"tools": {"a": {"rules": [{"type": "contains", "key": "k", "value": "v", "action": "allow"}, %s]}}}', rule)),
  'At tools.a, rule 2: ' || says, rule)
from (values
  ('1', 'this is not a table.'),
  ('{"key": "k"}', 'the field type is missing.'),
  ('{"type": "max", "key": "k", "value": 1, "action": "review"}', 'the type "max" is unknown.'),
  ('{"type": "upper_limit", "key": "k", "value": 1, "action": "block"}', 'the action "block" is unknown.'),
  ('{"type": "upper_limit", "key": "k", "value": "1", "action": "review"}', 'value is "1".'),
  ('{"type": "upper_limit", "key": "k", "max": 1, "action": "review"}', 'the field "max" is unknown.'),
  ('{"type": "upper_limit", "key": "k", "action": "review"}', 'the field value is missing.'),
  ('{"type": "upper_limit", "key": "a..b", "value": 1, "action": "review"}', 'the key "a..b" is not a dotted path.'),
  ('{"type": "between", "key": "k", "min": 2, "max": 1, "action": "review"}', 'min is above max.'),
  ('{"type": "one_of", "key": "k", "values": [], "action": "review"}', 'values is [].'),
  ('{"type": "one_of", "key": "k", "values": [[1]], "action": "review"}', 'values holds a list%'),
  ('{"type": "regex", "key": "k", "value": "\brm\b", "action": "review"}', '%has become a control character.'),
  ('{"type": "contains", "key": "k", "value": "C:\temp", "action": "review"}', '%has become a control character.'),
  ('{"type": "one_of", "key": "k", "values": [1, "C:\new"], "action": "review"}', '%has become a control character.'),
  ('{"type": "regex", "key": "k", "value": "(", "action": "review"}', 'invalid regular expression%'),
  ('{"type": "regex", "key": "k", "value": "\\bdrop", "action": "review"}', '%backspace.')
) cases (rule, says);

select refuses($$select gateledger.simulate_policy('{}')$$, 'invalid_policy', 'a draft is checked too');
select is_empty('select from gateledger.policies', 'nothing was stored');

select * from finish();
