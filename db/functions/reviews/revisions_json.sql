create or replace function gateledger_private.revisions_json(thread_id text, room bigint)
returns text
language plpgsql stable
as $$
declare
  v_request gateledger_private.approval_requests;
  v_before gateledger_private.approval_requests;
  v_brief jsonb;
  v_whole text;
  v_room bigint := room;
  v_revisions text[] := array[]::text[];
begin
  for v_request in
    select * from gateledger_private.approval_requests r where r.thread_id = revisions_json.thread_id order by r.id desc
  loop
    v_brief := jsonb_build_object(
      'revision_id', v_request.revision_id, 'tool_name', v_request.tool_name, 'subject', v_request.subject,
      'status', v_request.status, 'reason', v_request.reason, 'policy_version', v_request.policy_version,
      'created_at', gateledger_private.utc(v_request.created_at)
    );

    if v_room > 0 then
      select * into v_before from gateledger_private.approval_requests r
      where r.thread_id = v_request.thread_id and r.id < v_request.id order by r.id desc limit 1;
      v_whole := (v_brief || jsonb_build_object('preview', v_request.preview, 'summary', v_request.summary))::text;
      v_whole := gateledger_private.with_member(v_whole, 'payload', v_request.payload::text);
      v_whole := gateledger_private.with_member(v_whole, 'changes',
        case when v_before.id is null then '[]' else gateledger_private.json_changes(v_before, v_request) end);
      v_room := v_room - gateledger_private.unpacked_bytes(v_whole);
    end if;
    v_revisions := array_prepend(
      case when v_room > 0 then v_whole else (v_brief || '{"payload_left_out": true}')::text end, v_revisions
    );
  end loop;
  return '[' || array_to_string(v_revisions, ', ') || ']';
end
$$;

comment on function gateledger_private.revisions_json is
  'As JSON text, a thread''s proposals in order, each with what changed from the one before. The newest are whole, as
  far as they can be unpacked in so many bytes.';
