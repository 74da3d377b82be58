create or replace view gateledger_private.tools as
select t.position, t.tool_group, t.base, t.name, t.title, p.oid as function, p.provolatile <> 'v' as read_only
from (values
  (1, 'gate_decisions', false, 'search_gate_decisions', 'Search the ledger'),
  (2, 'gate_decisions', false, 'get_gate_decision_feedback', 'Read people''s notes'),
  (3, 'gate_decisions', false, 'record_gate_decision', 'Record a rating'),
  (4, 'gate_calibration', false, 'get_gate_calibration', 'Calibrate on a surface'),
  (5, 'gate_calibration', false, 'list_gate_surfaces', 'List surfaces and verdicts'),
  (6, 'gate_calibration', false, 'get_gate_decision', 'Read one decision'),
  (7, 'approvals', true, 'request_decision', 'Ask to run a tool'),
  (8, 'approvals', true, 'request_decision_and_poll', 'Ask to run a tool, and wait'),
  (9, 'approvals', true, 'get_decision', 'Check on a request'),
  (10, 'approvals', true, 'submit_revision', 'Revise a request'),
  (11, 'approvals', true, 'validate_approval_token', 'Spend an approval'),
  (12, 'approvals', true, 'log_event', 'Log a task event'),
  (13, 'gate_calibration', false, 'find_gate_precedents', 'Find similar past decisions'),
  (14, 'gate_outcomes', false, 'record_outcome', 'Record how it turned out'),
  (15, 'gate_outcomes', false, 'retract_outcome', 'Take an outcome back')
) t (position, tool_group, base, name, title)
join pg_catalog.pg_proc p
  on p.proname = pg_catalog.concat('tool_', t.name)::name and p.pronamespace = 'gateledger_app'::regnamespace;

comment on view gateledger_private.tools is
  'The MCP tools. Each is a function named tool_<name>, whose signature, comment and grants say the rest.';
