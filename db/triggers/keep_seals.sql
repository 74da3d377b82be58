create or replace trigger seals_append_only
before update or delete or truncate on gateledger_private.seals
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.seals enable always trigger seals_append_only;

create or replace trigger seal_head_kept
before delete or truncate on gateledger_private.seal_head
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.seal_head enable always trigger seal_head_kept;
