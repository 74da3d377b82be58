-- Every request passes through this function, so the signs are written into it as one constant pattern.
do $$
begin
  execute pg_catalog.format($sql$
    create or replace function gateledger_private.may_hold_secret(value text)
    returns boolean
    language sql immutable parallel safe
    return value collate "C" ~* %L
  $sql$, (
    -- An @ matters only after the :// of a URL.
    select pg_catalog.string_agg(distinct case sign when '@' then '://.*@' else replace(sign, '.', '[.]') end, '|')
    from gateledger_private.secret_kinds, pg_catalog.unnest(signs) sign
  ));
end
$$;

comment on function gateledger_private.may_hold_secret is 'False when without_secrets() would surely change nothing.';
