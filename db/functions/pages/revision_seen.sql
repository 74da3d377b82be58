create or replace function gateledger_private.revision_seen(
  thread gateledger_private.review_threads, reviewer text, named text, shown bigint[]
)
returns jsonb
language plpgsql stable
as $$
begin
  return (
    select jsonb_build_object(
      'revision_id', r.revision_id, 'tool_name', r.tool_name, 'subject', r.subject, 'payload', r.payload::text
    )
    from gateledger_private.approval_requests r
    where r.id = (
      select earlier.id from gateledger_private.approval_requests earlier
      where earlier.thread_id = thread.id and earlier.id < thread.request_id
      order by
        earlier.revision_id is not distinct from named desc,
        earlier.id = any (shown) or exists (
          select from gateledger_private.reviews v
          where v.request_id = earlier.id and v.reviewer = revision_seen.reviewer offset 0
        ) desc,
        earlier.id desc
      limit 1
    )
  );
end
$$;

comment on function gateledger_private.revision_seen is
  'The earlier revision to compare with: the one named, else the last that this person was shown or answered, else the
  one before the current.';
