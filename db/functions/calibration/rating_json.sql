create or replace function gateledger_private.rating_json(id bigint)
returns jsonb
language plpgsql stable
as $$
begin
  return (
    select jsonb_build_object(
      'id', d.id,
      'decided_at', d.decided_at,
      'decision', d.decision,
      'artifact_url', d.artifact_url,
      'title', d.title,
      'reason', gateledger_private.clip(d.payload ->> 'reason', 600),
      'corrects_id', d.corrects_id,
      'corrected_by', d.corrected_by
    )
    from gateledger.decisions d
    where d.id = rating_json.id
  );
end
$$;

comment on function gateledger_private.rating_json is 'A decision in brief, with the start of its reason.';
