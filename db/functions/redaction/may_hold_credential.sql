-- Every request passes through this function, so the signs are written into it as a constant.
do $$
begin
  execute pg_catalog.format($sql$
    create or replace function gateledger_private.may_hold_credential(value text)
    returns boolean
    language sql immutable parallel safe
    return value collate "C" like any (%L::text[])
  $sql$, array(select pg_catalog.unnest(signs) from gateledger_private.credential_kinds) || '%PRIVATE KEY%'::text);
end
$$;

comment on function gateledger_private.may_hold_credential is
  'False when without_credentials() would surely change nothing.';
