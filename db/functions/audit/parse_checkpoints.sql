create or replace function gateledger_private.parse_checkpoints(checkpoint jsonb)
returns table (size bigint, root text)
language plpgsql stable
as $$
declare
  v_given jsonb;
begin
  for v_given in
    select jsonb_array_elements(case
      when checkpoint -> 0 is null then jsonb_build_array(checkpoint)
      else '[]' || checkpoint
    end)
    where checkpoint is not null
  loop
    if (v_given ->> 'size' ~ '^[0-9]{1,18}$' and v_given ->> 'root' ~ '^[0-9a-fA-F]{64}$') is not true then
      perform gateledger_private.fail('invalid_argument',
        format('%s is not a checkpoint.', gateledger_private.quoted(v_given::text)),
        'A checkpoint has a whole number as "size", and 64 hex digits as "root".');
    end if;
    size := (v_given ->> 'size')::bigint;
    root := lower(v_given ->> 'root');
    return next;
  end loop;
end
$$;

comment on function gateledger_private.parse_checkpoints is 'One checkpoint, or an array of them, as checked rows.';
