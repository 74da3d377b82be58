create or replace function gateledger_app.error_response(
  state text, message text, hint text, out status integer, out response jsonb
)
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_code text := case
    when state = '25006' then 'read_only'
    when state = '42501' then 'forbidden'
    when state in ('40001', '40P01', '55P03') then 'unavailable'
  end;
begin
  if v_code in ('forbidden', 'unavailable') then
    raise warning 'gateledger: a call failed with SQLSTATE %, and was refused as %.', state, v_code;
  end if;

  select e.http_status,
    jsonb_build_object('error', e.title, 'code', e.code, 'message', said.text, 'messages', array[said.text])
  into status, response
  from gateledger.error_codes e,
    -- Postgres's own wording could quote rows, so its errors get the catalogue's instead.
    lateral (select case
      when v_code is null then concat_ws(' ', message, nullif(hint, ''))
      else e.meaning
    end) said (text)
  where e.sqlstate = state or e.code = v_code;
end
$$;

comment on function gateledger_app.error_response is
  'The HTTP status and body for an error, or nulls when it is a fault of ours.';
