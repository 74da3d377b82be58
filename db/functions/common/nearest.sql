create or replace function gateledger_private.nearest(value text, known text[])
returns text
language sql immutable strict parallel safe
return (
  select candidate from unnest(known) candidate
  order by
    -- "shop" is a better guess at "shop_staging" than any other word of four letters.
    least(
      gateledger_private.edit_distance(gateledger_private.fold(value), gateledger_private.fold(candidate)),
      case strpos(gateledger_private.fold(candidate), gateledger_private.fold(value))
        when 0 then null
        when 1 then 1.5
        else 2.5
      end
    ),
    candidate collate "C"
  limit 1
);

comment on function gateledger_private.nearest is 'The known value that a misspelt one most likely meant.';
