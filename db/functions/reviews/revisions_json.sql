create or replace function gateledger_private.revisions_json(thread_id text)
returns jsonb
language sql stable
begin atomic
  with proposals as (
    select r.*, jsonb_build_object('tool_name', r.tool_name, 'subject', r.subject, 'payload', r.payload) as call
    from gateledger_private.approval_requests r where r.thread_id = revisions_json.thread_id
  )
  select to_jsonb(array(
    select call || jsonb_build_object(
      'revision_id', revision_id, 'preview', preview, 'summary', summary, 'status', status, 'reason', reason,
      'policy_version', policy_version, 'created_at', gateledger_private.utc(created_at),
      'changes', gateledger_private.json_changes(lag(call, 1, call) over (order by id), call)
    )
    from proposals order by id
  ));
end;

comment on function gateledger_private.revisions_json is
  'A thread''s proposals in order, each with what changed from the one before.';
