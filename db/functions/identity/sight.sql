-- Applying the view sight, which says who sees what.

create or replace function gateledger_private.current_sight()
returns jsonb[]
language plpgsql stable parallel safe security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  return (select s.patterns from gateledger_private.sight s);
end
$$;

comment on function gateledger_private.current_sight is
  'What the caller sees. In a query, write it as a subquery, so that it is worked out once.';

create or replace function gateledger_private.sees(sight jsonb[], owner text, requirements jsonb)
returns boolean
language sql stable parallel safe
return owner is null or (jsonb_build_object('owner', owner, 'requirements', requirements) @> any (sight)) is true;

comment on function gateledger_private.sees is
  'Whether a thread or its verdict is in sight. With null requirements, whether the rest of its task is too.';

create or replace function gateledger_private.audience(owner text, requirements jsonb)
returns bigint
language sql immutable parallel safe
return case
  when owner is null then 0
  else hashtextextended(owner || chr(10) || coalesce(requirements::text, ''), 0)
end;

comment on function gateledger_private.audience is
  'What rows share when the same people see them. Indexes start with it, so that a list never reads a hidden history.';
