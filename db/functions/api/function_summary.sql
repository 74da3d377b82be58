create or replace function gateledger_private.function_summary(function oid)
returns text
language sql stable strict parallel safe
return regexp_replace(split_part(obj_description(function, 'pg_proc'), e'\n\n', 1), '\n +', ' ', 'g');

comment on function gateledger_private.function_summary is 'The first paragraph of a function''s comment.';
