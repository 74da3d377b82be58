create or replace function gateledger_private.rating_text(rating jsonb)
returns text
language sql stable strict
return gateledger_private.decision_text(rating)
  || case
    when rating ->> 'reason' is null then ''
    else e'\n  reason: ' || gateledger_private.quoted(rating ->> 'reason', null)
  end;

comment on function gateledger_private.rating_text is 'A decision in brief, for a model: one line, then its reason.';
