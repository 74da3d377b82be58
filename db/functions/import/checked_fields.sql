create or replace function gateledger_private.checked_fields(fields jsonb)
returns jsonb
language plpgsql stable strict
as $$
declare
  v_known constant text[] := array['artifact_url', 'decided_at', 'decision', 'producing_session_url', 'title'];
  v_fields jsonb := '{}'::jsonb;
  v_field record;
begin
  if jsonb_typeof(fields) <> 'object' or fields @? 'strict $.* ? (@.type() != "string")' then
    perform gateledger_private.fail('invalid_argument', 'fields does not map fields to keys.',
      'Write it as {"decided_at": "ts"}.');
  end if;
  for v_field in select * from jsonb_each_text(fields) loop
    v_fields := v_fields || jsonb_build_object(
      gateledger_private.checked_choice('A field', v_field.key, v_known, required => true),
      gateledger_private.checked_text('The key for ' || v_field.key, v_field.value, 200, required => true));
  end loop;
  return nullif(v_fields, '{}');
end
$$;

comment on function gateledger_private.checked_fields is
  'For each field that is mapped, the key of the entries that holds it.';
