create or replace function gateledger_private.task_timeline(
  thread gateledger_private.review_threads, page integer, whole boolean
)
returns jsonb
language plpgsql stable
as $$
declare
  v_size bigint := case when not whole then 100 end;
  v_skip bigint := coalesce((page - 1) * v_size, 0);
begin
  return (
    with found as (
      -- This thread's own history comes first, so that a flood of events cannot push it out.
      select i.*, row_number() over (order by i.is_own desc, i.placed_at desc, i.at desc) as place
      from gateledger_private.timeline_items(thread, v_skip + v_size + 1) i
    )
    select jsonb_build_object(
      'timeline_continues', exists (select from found where place > v_skip + v_size),
      'timeline', array(
        select item || jsonb_build_object('at', gateledger_private.utc(at), 'thread_id', thread_id) || case
          when payload is null then '{}'
          when whole or length(payload::text) <= 4000 then jsonb_build_object('payload', payload)
          else jsonb_build_object('payload_left_out', true)
        end
        from found where whole or place between v_skip + 1 and v_skip + v_size
        order by at
      )
    )
  );
end
$$;

comment on function gateledger_private.task_timeline is
  'What happened in a thread''s task, oldest first: all of it, or a page of 100 items without bulky payloads.';
