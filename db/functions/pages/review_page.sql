create or replace function gateledger_app.review_page(token text, thread_id text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
  v_thread jsonb := gateledger.get_review(thread_id);
begin
  -- Payloads go as text, so that the page shows the digits that the token will be bound to.
  return v_viewer || jsonb_build_object(
    'now', gateledger_private.utc(statement_timestamp()),
    'thread', v_thread || jsonb_build_object(
      'payload', gateledger_private.pretty_json(v_thread -> 'payload'),
      'revisions', array(select revision - 'payload' from jsonb_array_elements(v_thread -> 'revisions') revision),
      'timeline', array(
        select item || jsonb_build_object('payload', gateledger_private.pretty_json(nullif(item -> 'payload', '{}')))
        from jsonb_array_elements(v_thread -> 'timeline') item
      )
    )
  );
end
$$;

comment on function gateledger_app.review_page is 'A thread, as its page draws it.';
