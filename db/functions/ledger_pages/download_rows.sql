create or replace function gateledger_app.download_rows(token text, ids bigint[])
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.present(token, 'web');
  perform gateledger_private.signed_in_person();
  return to_jsonb(array(
    select gateledger_private.decision_json(id, include_payload => false)
    from unnest(ids) with ordinality wanted (id, n) order by n
  ));
end
$$;

comment on function gateledger_app.download_rows is 'One batch of a list''s download.';
