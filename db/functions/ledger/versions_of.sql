create or replace function gateledger_private.versions_of(id bigint)
returns setof bigint
language plpgsql stable
as $$
declare
  v_original bigint := gateledger_private.original_id(id);
begin
  return next v_original;
  return query select m.decision_id from gateledger_private.decision_marks m where m.original_id = v_original;
end
$$;

comment on function gateledger_private.versions_of is 'A rating''s original, and every correction that stems from it.';
