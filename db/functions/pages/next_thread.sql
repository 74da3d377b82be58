create or replace function gateledger_app.next_thread(token text, query text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
  v_filter gateledger_private.inbox_filter :=
    gateledger_private.parse_inbox_filter(gateledger_private.parse_json('The query', query));
begin
  v_filter.closed := false;
  v_filter.mine := true;
  return v_viewer || jsonb_build_object(
    'thread_id', (gateledger_private.inbox(v_filter, gateledger_private.presented_person(), 1, is_grouped => true))[1]
  );
end
$$;

comment on function gateledger_app.next_thread is
  'The most urgent thread that waits for this person''s answer, within the filters of a URL''s query.';
