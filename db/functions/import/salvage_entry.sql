create or replace function gateledger_private.salvage_entry(source text, artifact_key text, fields jsonb)
returns jsonb
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  v_entry json;
begin
  v_entry := regexp_replace(source, '\\u(0000|d[89a-f][0-9a-f]{2})', '\\ufffd', 'gi')::json;
  return case json_typeof(v_entry) when 'object' then jsonb_build_object(
    artifact_key, left(v_entry ->> artifact_key, 20000),
    'decided_at', left(v_entry ->> 'decided_at', 200),
    'human_feedback', v_entry -> 'human_feedback'
  ) || (
    select coalesce(
      jsonb_object_agg(key, left(coalesce(v_entry ->> key, v_entry #>> string_to_array(key, '.')), 20000)), '{}')
    from jsonb_each_text(fields) f (field, key) where field in ('artifact_url', 'decided_at')
  ) end;
exception
  when data_exception or statement_too_complex then
    return null;
end
$$;

comment on function gateledger_private.salvage_entry is
  'What can still be read of a rejected entry: enough to give it a key and to name its notes. It is never stored.';
