create or replace view gateledger_private.filter_fields (name, type, description) as
values
  ('gate', 'string',
    'A registered gate, such as pr_merge or issue_work. Rows of tool_call appear only when it is named.'),
  ('surface', 'string', 'The repository or area that was rated.'),
  ('decision', 'string', 'The verdict, in any letter case.'),
  ('artifact_url', 'string', 'The exact URL of the rated pull request or issue.'),
  ('artifact_query', 'string', 'Part of that URL, in any letter case.'),
  ('from', 'string', 'Decided on or after this date, such as 2026-09-02.'),
  ('to', 'string', 'Decided on or before this date.'),
  ('query', 'string',
    'Text anywhere in the entry, such as a file name or #722. A literal substring, in any letter case.'),
  ('with_human_feedback', 'boolean', 'Only decisions on which a person left a note.'),
  ('current', 'boolean', 'Hide decisions that a later one corrects.');

comment on view gateledger_private.filter_fields is 'The filters, for warnings, tool schemas and OpenAPI.';
