\ir ../../begin.psql
select plan(3);

select gateledger.apply_policy('{"tools": {"read": {"default": "allow"}, "*delete*": {"default": "reject"}}}');
select is(found_after('select 1'), 'nothing', 'a policy as it was applied');
select is(found_after($$update gateledger_private.policy_tools set default_action = 'allow'$$),
  'policy_differs policy_version', 'an edit of its compiled copy shows');
select is(found_after($$delete from gateledger_private.policy_tools where name = '*delete*'$$),
  'policy_differs policy_version', 'and so does a removal');

select * from finish();
