create or replace function gateledger_private.credentials_in(value text)
returns jsonb
language plpgsql immutable parallel safe
as $$
begin
  return (
    select jsonb_agg(credential) from (
      select coalesce(hit[2], hit[3])
      from regexp_matches(value collate "C", gateledger_private.credential_pattern(), 'g') hit
      union
      select coalesce(hit[2], hit[4], hit[6])
      from regexp_matches(value collate "C", gateledger_private.labelled_credential_pattern(), 'g') hit
    ) found (credential)
  );
end
$$;

comment on function gateledger_private.credentials_in is
  'The credentials in some text, or null, so that they are also known where they are cut short or have no label.';
