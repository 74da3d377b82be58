create or replace view gateledger_private.filter_fields (list, name, type, max_length, description, choices) as
select 'ledger', *, null::text[] from (values
  ('gate', 'string', 500,
    'A registered gate, such as pr_merge or issue_work. Rows of tool_call appear only when it is named.'),
  ('surface', 'string', 500, 'The repository or area that was rated.'),
  ('decision', 'string', 500, 'The verdict, in any letter case.'),
  ('decision_not', 'strings', 8000, 'A verdict to leave out, or a JSON array of up to 20.'),
  ('artifact_url', 'string', 524288, 'The exact URL of the rated pull request or issue.'),
  ('artifact_query', 'string', 500, 'Part of that URL, in any letter case.'),
  ('from', 'date', 500, 'Decided on or after this date, such as 2026-09-02.'),
  ('to', 'date', 500, 'Decided on or before this date.'),
  ('query', 'string', 500,
    'Text anywhere in the entry, such as a file name. A literal substring, in any letter case.'),
  ('words', 'string', 500, 'Up to 12 words that must all occur in the entry, in any order and letter case.'),
  ('entry', 'object', 2000, 'JSON that the entry must contain, such as {"risk": "high", "files": ["cart.py"]}.'),
  ('with_human_feedback', 'boolean', 500, 'Only decisions on which a person left a note.'),
  ('current', 'boolean', 500, 'Hide corrected and retracted decisions, and the retractions.')
) ledger
union all
select list, name, type, max_length, null, choices
from (values
  ('{inbox}'::text[], '{tool,agent,query}'::text[], 'string', 200, null::text[]),
  ('{inbox}', '{risk}', 'choice', 200, '{critical,high,medium,low}'),
  ('{inbox}', '{closed,mine}', 'boolean', 200, null),
  ('{approvals}', '{unspent}', 'boolean', 200, null),
  ('{inbox,approvals,ledger_page,story}', '{page}', 'count', 200, null),
  ('{inbox,ledger_page}', '{per_page}', 'count', 200, null),
  ('{decision}', '{outcome}', 'id', 200, null),
  ('{timeline}', '{timeline_page}', 'count', 200, null),
  ('{activity}', '{query,tool,agent,person,task}', 'string', 500, null),
  ('{activity}', '{status}', 'choice', 500,
    '{allow,reject,pending_review,changes_requested,revised,approved,rejected,expired,cancelled}'),
  ('{activity}', '{request}', 'id', 500, null),
  ('{administration}', '{query,actor}', 'string', 500, null),
  ('{activity,administration}', '{from,to}', 'date', 500, null),
  ('{questions}', '{more}', 'boolean', 200, null),
  ('{activity,administration,questions}', '{before}', 'id', 500, null)
) pages (lists, names, type, max_length, choices), pg_catalog.unnest(lists) list, pg_catalog.unnest(names) name;

comment on view gateledger_private.filter_fields is
  'The filters of each list, for checked_filters, warnings, tool schemas and OpenAPI. max_length is in characters.';
