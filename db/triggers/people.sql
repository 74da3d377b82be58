create or replace function gateledger_private.note_disabling()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  insert into gateledger_private.disablings (person_id) values (new.id)
  on conflict (person_id) do update set disabled_at = excluded.disabled_at;
  update gateledger_private.api_keys k set revoked_at = now() where k.owner = new.name and k.revoked_at is null;
  return null;
end
$$;

comment on function gateledger_private.note_disabling is 'Ends a disabled person''s earlier votes, and their keys.';

create or replace trigger people_note_disabling after update of disabled_at on gateledger_private.people
for each row when (new.disabled_at is not null) execute function gateledger_private.note_disabling();
