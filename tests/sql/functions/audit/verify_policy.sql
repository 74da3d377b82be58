\ir ../../begin.psql
select plan(6);

\set slipped_in 'insert into gateledger_private.policy_tools (name, replaces, default_finding.action, rules, step_rules, own_settings) values (''deploy'', ''{}'', ''allow'', ''{}'', ''{}'', ''{}'')'
select is(found_after('select 1'), 'nothing', 'no policy yet');
select is(found_after(:'slipped_in'), 'policy_differs policy_version', 'a rule with no policy behind it shows');

select gateledger.apply_policy('{"tools": {"read": {"default": "allow"}, "*delete*": {"default": "reject"}}}');
select is(found_after('select 1'), 'nothing', 'a policy as it was applied');
select is(found_after($$update gateledger_private.policy_tools set default_finding.action = 'allow'$$),
  'policy_differs policy_version', 'an edit of its compiled copy shows');
select is(found_after($$delete from gateledger_private.policy_tools where name = '*delete*'$$),
  'policy_differs policy_version', 'and so does a removal');
select is(found_after(:'slipped_in'), 'policy_differs policy_version', 'and an addition that names no version');

select * from finish();
