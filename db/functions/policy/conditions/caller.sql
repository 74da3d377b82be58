create or replace function gateledger_private.compile_caller(condition jsonb)
returns jsonb
language sql stable
return jsonb_build_object('likes',
  array(select gateledger_private.star_like(name) from jsonb_array_elements_text(condition -> 'values') name)::text);

comment on function gateledger_private.compile_caller is 'The names as LIKE patterns.';

create or replace function gateledger_private.caller_holds(condition jsonb, call gateledger_private.policy_call)
returns boolean
language sql stable
return (call).caller_name like any ((condition ->> 'likes')::text[]);

comment on function gateledger_private.caller_holds is 'Whether the name of the key or login matches.';
