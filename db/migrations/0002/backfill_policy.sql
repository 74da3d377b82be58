-- The policy in force keeps the meaning that it was applied with, until it is applied again.
delete from gateledger_private.policy_tools where exists (select from gateledger_private.policy_versions);
insert into gateledger_private.policy_tools
select compiled.*
from (select document, version from gateledger_private.policy_versions order by version desc limit 1) latest,
  gateledger_private.compile_policy(latest.document, latest.version, literal => true) compiled;
