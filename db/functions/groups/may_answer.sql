create or replace function gateledger_private.may_answer(requirements jsonb, groups text[])
returns boolean
language sql stable parallel safe
return requirements is null or requirements @> '[{"reviewers": null}]'
  or jsonb_path_query_array(requirements, 'strict $[*].reviewers') ?| groups;

comment on function gateledger_private.may_answer is
  'Whether a person in these groups counts towards any of a thread''s merged requirements.';
