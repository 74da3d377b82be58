create type gateledger_private.rest_parse as (
  view oid, unread text, bound text[], sql text, type text, name text, comparisons integer, pattern_length integer
);
comment on type gateledger_private.rest_parse is
  'The state of the PostgREST parser. Each step takes something off unread, adds the caller''s text to bound, and '
  'leaves in sql, type and name what it read. sql refers to the caller''s text only as $1[n].';
