create or replace function gateledger_private.did_you_mean(value text, known text[])
returns text
language sql stable parallel safe
return (
  select case
    when guess is null then 'None is known yet.'
    when strpos(folded_guess, folded) > 0 or strpos(folded, folded_guess) > 0
      or gateledger_private.edit_distance(folded, folded_guess) <= greatest(length(folded), length(folded_guess)) / 2
    then format('Did you mean %s?', gateledger_private.quoted(guess, 200))
    -- An agent takes a question for advice, and would read an unrelated history.
    else format('None is close: the nearest known is %s.', gateledger_private.quoted(guess, 200))
  end
  from gateledger_private.nearest(value, known) guess, gateledger_private.fold(left(value, 255)) folded,
    gateledger_private.fold(guess) folded_guess
);

comment on function gateledger_private.did_you_mean is 'A sentence that names the nearest known value.';
