create or replace function gateledger_private.task_timeline(
  thread gateledger_private.review_threads, page integer, whole boolean
)
returns jsonb
language plpgsql stable
as $$
declare
  v_room constant bigint := 40000000;
  v_size bigint := case when not whole then 100 end;
  v_skip bigint := coalesce((page - 1) * v_size, 0);
begin
  return (
    with found as (
      -- This thread's own history comes first, so that a flood of events cannot push it out.
      select i.*, row_number() over (order by i.is_own desc, i.placed_at desc, i.at desc) as place
      from gateledger_private.timeline_items(thread, v_skip + v_size + 1) i
    ), listed as (
      select f.at, f.place, f.payload is not null as has_payload,
        f.item || jsonb_build_object('at', gateledger_private.utc(f.at), 'thread_id', f.thread_id) as item,
        case when whole or length(f.payload::text) <= 4000 then f.payload::text end as payload
      from found f where whole or f.place between v_skip + 1 and v_skip + v_size
    ), measured as (
      select *, sum(gateledger_private.unpacked_bytes(payload)) over (order by place) <= v_room as fits from listed
    )
    select jsonb_build_object(
      'page', page,
      'continues', exists (select from found where place > v_skip + v_size),
      'entries', array(
        select item || case
          when not has_payload then '{}'
          when payload is not null and fits then jsonb_build_object('payload', payload)
          else jsonb_build_object('payload_left_out', true)
        end
        from measured order by at
      )
    )
  );
end
$$;

comment on function gateledger_private.task_timeline is
  'What happened in a thread''s task, oldest first: all of it, or a page of 100 items without bulky payloads.
  Payloads are JSON text, and those past 40 MB of unpacking are left out.';
