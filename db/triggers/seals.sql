-- The seals and the record of administration are append-only. The metrics are counted as rows are sealed.

create or replace trigger seals_append_only
before update or delete or truncate on gateledger_private.seals
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.seals enable always trigger seals_append_only;

create or replace trigger seal_head_kept
before delete or truncate on gateledger_private.seal_head
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.seal_head enable always trigger seal_head_kept;

create or replace trigger stub_lists_append_only
before update or delete or truncate on gateledger_private.stub_lists
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.stub_lists enable always trigger stub_lists_append_only;

create or replace trigger stub_lists_seal after insert on gateledger_private.stub_lists
for each row execute function gateledger_private.queue_for_sealing('stub_list');

-- Acts of administration are append-only and sealed.

create or replace trigger admin_events_append_only
before update or delete or truncate on gateledger_private.admin_events
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.admin_events enable always trigger admin_events_append_only;

create or replace trigger admin_events_seal after insert on gateledger_private.admin_events
for each row execute function gateledger_private.queue_for_sealing('admin_event');

create or replace function gateledger_private.tally_new_leaves()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.tally_leaves(old.size, new.size);
  return null;
end
$$;

comment on function gateledger_private.tally_new_leaves is
  'Counts rows in the transaction that seals them, so that each is in the tallies or in the queue, and never both.';

create or replace trigger seal_head_tally after update on gateledger_private.seal_head
for each row when (new.size > old.size) execute function gateledger_private.tally_new_leaves();
