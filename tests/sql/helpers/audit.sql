-- What verify finds after some tampering, which is then undone. Rows are given by title, where they have one.
create function tap.found_after(statements text, checkpoint jsonb default null) returns text
language plpgsql as $$
declare
  v_titles jsonb := (select jsonb_object_agg('decision' || id, title) from gateledger.decisions);
  v_found text;
begin
  execute statements;
  set local role gateledger_admin;
  select coalesce(string_agg(concat_ws(' ', problem, coalesce(v_titles ->> (kind || id), kind)), ', '), 'nothing')
  into v_found from gateledger.verify(checkpoint);
  raise sqlstate 'UNDO1';
exception when sqlstate 'UNDO1' then
  return v_found;
end
$$;
