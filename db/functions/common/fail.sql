create or replace function gateledger_private.fail(code text, message text, hint text)
returns void
language plpgsql stable
as $$
declare
  v_error gateledger.error_codes;
begin
  select * into strict v_error from gateledger.error_codes e where e.code = fail.code;
  raise exception using
    errcode = v_error.sqlstate,
    message = fail.message,
    detail = format('%s: %s', v_error.code, v_error.meaning),
    hint = fail.hint;
end
$$;

comment on function gateledger_private.fail is
  'Raises an error of the catalogue. The message says what was wrong, and the hint what to do.';
