create or replace function gateledger_app.rest_error(
  state text, message text, detail text, hint text, out status integer, out response text
)
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_code text := state;
  v_message text := message;
  v_detail text := detail;
  v_hint text := hint;
begin
  if state like 'PG___' then
    -- This room raises PostgREST's own codes as SQLSTATEs: PGRST116 as PG116.
    v_code := 'PGRST' || right(state, 3);
    status := case state
      when 'PG101' then 405 when 'PG103' then 416 when 'PG116' then 406 when 'PG117' then 405 when 'PG205' then 404
      else 400
    end;
  else
    -- PostgREST has no 422.
    select case e.status when 422 then 400 else e.status end, e.response ->> 'message', e.response ->> 'code'
    into status, v_message, v_detail
    from gateledger_app.error_response(state, message, null) e;
    if state = '42501' then
      v_hint := 'The server''s database login lacks the role of this key''s scope, such as gateledger_auditor.';
    end if;
  end if;
  response := jsonb_build_object(
    'code', v_code, 'message', v_message, 'details', nullif(v_detail, ''), 'hint', nullif(v_hint, ''));
end
$$;

comment on function gateledger_app.rest_error is
  'The HTTP status and PostgREST''s body for an error. The status is null when it is a fault of ours.';
