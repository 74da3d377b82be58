create or replace function gateledger_private.holds_text(whole text, part text)
returns boolean
language sql stable parallel safe
return part is null or strpos(gateledger_private.fold(whole), gateledger_private.fold(part)) > 0;

comment on function gateledger_private.holds_text is
  'Whether one text holds another, in any letter case. A null part is in all.';
