create or replace function gateledger_private.credentials_in(value text)
returns jsonb
language plpgsql stable parallel safe
as $$
begin
  return (
    select jsonb_agg(distinct hit[2])
    from gateledger_private.credential_kinds k, regexp_matches(value collate "C", k.pattern, 'g') hit
    where value collate "C" like any (k.signs)
  );
end
$$;

comment on function gateledger_private.credentials_in is
  'The credentials in some text, or null, so that they are also known where they are cut short or have no label.';
