create or replace function gateledger_private.member_path(parent text, key text)
returns text
language sql stable parallel safe
return case
  when key collate "C" !~ '^[A-Za-z0-9_ -]+$' then parent || '[' || to_json(key)::text || ']'
  when parent = '' then key
  else parent || '.' || key
end;

comment on function gateledger_private.member_path is 'The path of an object''s member, as in a.b or a["x.y"].';
