create or replace function gateledger_private.person_groups(person_id bigint)
returns text[]
language plpgsql stable
as $$
begin
  return array(
    select m.group_name from gateledger_private.group_members m where m.person_id = person_groups.person_id order by 1
  );
end
$$;

comment on function gateledger_private.person_groups is 'The groups that a person is in.';
