create or replace function gateledger_private.nearest(value text, known text[])
returns text
language sql immutable strict parallel safe
return (
  -- Only the start of a long value is compared, so that its length is not paid for again with each candidate.
  select candidate
  from gateledger_private.fold(left(value, 255)) folded, unnest(known) candidate,
    gateledger_private.fold(candidate) folded_candidate
  order by
    -- "shop" is a better guess at "shop_staging" than any other word of four letters.
    least(
      gateledger_private.edit_distance(folded, folded_candidate),
      case strpos(folded_candidate, folded)
        when 0 then null
        when 1 then 1.5
        else 2.5
      end
    ),
    candidate collate "C"
  limit 1
);

comment on function gateledger_private.nearest is 'The known value that a misspelt one most likely meant.';
