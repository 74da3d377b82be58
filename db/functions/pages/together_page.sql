create or replace function gateledger_app.together_page(token text, thread_ids text[])
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_most_threads constant integer := 200;
  v_most_bytes constant integer := 512 * 1024;
  v_viewer jsonb := gateledger_app.viewer(token);
  v_person gateledger_private.people := gateledger_private.presented_person();
  v_thread gateledger_private.review_threads;
  v_request gateledger_private.approval_requests;
  v_id text;
  v_threads jsonb[];
  v_taken text[] := array[]::text[];
  v_calls jsonb[] := array[]::jsonb[];
  v_bytes integer := 0;
  v_left_out boolean := false;
begin
  if cardinality(thread_ids) > v_most_threads then
    perform gateledger_private.fail('too_large', format('More than %s threads are chosen.', v_most_threads),
      'Choose fewer.');
  end if;

  foreach v_id in array thread_ids loop
    v_thread := gateledger_private.thread_to_read(v_id);
    select * into strict v_request from gateledger_private.approval_requests r where r.id = v_thread.request_id;
    v_threads := array(
      select gateledger_private.thread_json(t, (
        select r from gateledger_private.approval_requests r where r.id = t.request_id
      ))
      from gateledger_private.identical_threads(v_thread) t where t.id <> all (v_taken)
    );
    continue when cardinality(v_threads) = 0;

    -- A call is on the page whole or not at all.
    v_bytes := v_bytes + octet_length(v_request.payload::text);
    v_left_out := cardinality(v_calls) > 0
      and (v_bytes > v_most_bytes or cardinality(v_taken) + cardinality(v_threads) > v_most_threads);
    exit when v_left_out;

    v_taken := v_taken || array(select listed ->> 'thread_id' from unnest(v_threads) listed);
    v_calls := v_calls || (
      gateledger_private.review_json(v_thread, v_request, v_person) - '{preview,summary}'::text[]
      || jsonb_build_object('payload', v_request.payload::text, 'threads', v_threads)
    );
  end loop;

  return v_viewer || jsonb_build_object(
    'now', gateledger_private.utc(statement_timestamp()), 'calls', v_calls, 'left_out', v_left_out
  );
end
$$;

comment on function gateledger_app.together_page is
  'The calls of the chosen open threads, each with every thread that asks for the same: as many as one page holds.';
