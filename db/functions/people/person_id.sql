create or replace function gateledger_private.person_id(name text)
returns bigint
language plpgsql stable
as $$
declare
  v_id bigint :=
    (select p.id from gateledger_private.people p where p.name_key = gateledger_private.name_key(person_id.name));
begin
  if v_id is null then
    perform gateledger_private.fail('not_found', format('Nobody is named %s.', gateledger_private.quoted(name)),
      gateledger_private.did_you_mean(coalesce(name, ''), array(select p.name from gateledger_private.people p)));
  end if;
  return v_id;
end
$$;

comment on function gateledger_private.person_id is 'The id of the person with this name, in any letter case.';
