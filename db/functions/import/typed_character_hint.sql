create or replace function gateledger_private.typed_character_hint(syntax_error text)
returns text
language sql immutable parallel safe
return case
  when syntax_error ~ 'Token "[\u2018-\u201e'']' then 'JSON needs straight double quotes, not curly or single ones.'
  when syntax_error ~ 'Token "[\u00a0\u2000-\u200a\u202f\u3000]'
    then 'It starts with a no-break or wide space, where JSON needs a plain one.'
end;

comment on function gateledger_private.typed_character_hint is
  'Names the cause when JSON breaks at a character that looks right, as word processors and web pages leave them.';
