create or replace function gateledger_app.viewer(token text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_person gateledger_private.people;
begin
  perform gateledger_private.present(token, 'web');
  v_person := gateledger_private.presented_person();
  return jsonb_build_object('viewer', jsonb_build_object(
    'name', v_person.name,
    'admin', v_person.admin,
    'waiting', (
      select count(*) from (
        select from gateledger_private.review_threads t
        where t.state = 'pending_review' and t.expires_at > statement_timestamp() limit 1000
      ) up_to_a_thousand
    )
  ));
end
$$;

comment on function gateledger_app.viewer is
  'Presents a session for the rest of the transaction, and gives what every page shows of its person. It writes
  nothing.';
