create or replace function gateledger_private.json_parts(source text)
returns integer
language sql immutable strict parallel safe
return (
  select length(skeleton) - length(translate(skeleton, '[{,', ''))
  from regexp_replace(replace(replace(source, '\\', ''), '\"', ''), '"[^"]*"?', '', 'g') skeleton
);

comment on function gateledger_private.json_parts is
  'How many lists, objects and commas JSON text has, without parsing it. Each takes two characters to print.';
