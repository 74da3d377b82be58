create or replace function gateledger_private.star_like(pattern text)
returns text
language sql immutable strict parallel safe
return replace(gateledger_private.like_literal(pattern), '*', '%');

comment on function gateledger_private.star_like is 'A name in which * stands for any text, as a LIKE pattern.';
