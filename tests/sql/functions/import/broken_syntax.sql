\ir ../../begin.psql
select plan(4);
set local role gateledger_admin;

select matches(only_file(import_run(content)) ->> 'error', cause, cause)
from (values
  (E'```json\n[{}]\n```', 'line 1.*Remove the code fence'),
  (E'[\n  // Ratings\n  {}]', 'line 2.*JSON has no comments'),
  (E'[{},\n]', 'line 2.*a comma follows the last item'),
  ('[{"a": 1,}]', 'line 1.*a comma follows the last item')
) cases (content, cause);

select * from finish();
