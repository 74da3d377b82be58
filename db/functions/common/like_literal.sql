create or replace function gateledger_private.like_literal(value text)
returns text
language sql immutable strict parallel safe
return replace(replace(replace(value, '\', '\\'), '%', '\%'), '_', '\_');

comment on function gateledger_private.like_literal is 'Text as a part of a LIKE pattern that matches only itself.';
