create or replace function gateledger_private.verdict_tone(verdict text)
returns text
language sql immutable parallel safe
-- Verdicts are free text. Only plain assent is green: a wrong green misleads more than a grey does.
return (
  select case
    when words ~ '\m(no|not|never|don t|cannot|reject(ed)?|block(ed)?|deny|denied|decline[d]?|fail(ed)?)\M' then 'stop'
    when words ~ '\m(hold|held|wait|defer(red)?|escalate[d]?|review|needs|pending|changes)\M' then 'wait'
    when words ~ '^(auto ?)?(merge[d]?|proceed|approve[d]?|allow(ed)?|accept(ed)?|pass(ed)?)$' then 'go'
    else 'plain'
  end
  from btrim(regexp_replace(lower(verdict), '[^[:alnum:]]+', ' ', 'g')) words
);

comment on function gateledger_private.verdict_tone is 'The colour of a verdict''s badge: go, wait, stop or plain.';
