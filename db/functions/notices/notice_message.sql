create or replace function gateledger_private.notice_message(thread_ids text[], public_url text)
returns jsonb
language plpgsql stable
as $$
declare
  v_inbox constant text := public_url || '/reviews';
  v_count integer;
  v_entries text[];
  v_briefly text;
begin
  -- Read when it is sent, so that it tells of the current revision, and not of threads already answered.
  with waiting as (
    select t.id, t.request_id, t.expires_at, count(*) over () as total,
      row_number() over (partition by t.principal order by t.expires_at, t.id) as turn
    from gateledger_private.review_threads t
    where t.id = any (thread_ids)
      and gateledger_private.state_at(t.state, t.expires_at, statement_timestamp()) = 'pending_review'
    -- Callers take turns, so that one's burst does not push out another's request.
    order by turn, t.expires_at, t.id limit 5
  )
  select max(w.total), array_agg(
    concat_ws(e'\n',
      format('%s asks to run %s: "%s"', gateledger_private.inert(r.requested_by, 60),
        gateledger_private.inert(r.tool_name, 60), gateledger_private.inert(r.subject, 120)),
      'It says: "' || gateledger_private.inert(r.summary, 120) || '"',
      concat('Policy: ', gateledger_private.inert(r.reason, 120), ' Risk: ' || r.risk_level || '.'),
      v_inbox || '/' || w.id
    )
    order by w.turn, w.expires_at, w.id
  ), case max(w.total) when 1 then v_inbox || '/' || min(w.id) else v_inbox end
  into v_count, v_entries, v_briefly
  from waiting w join gateledger_private.approval_requests r on r.id = w.request_id;

  if v_count is null then
    return null;
  end if;
  return jsonb_build_object(
    'title', case v_count when 1 then 'A request is' else v_count || ' requests are' end || ' waiting for review',
    'bodies', array(
      select array_to_string(v_entries[:listed], e'\n\n')
        || case when listed < v_count then format(e'\n\nAnd %s more: %s', v_count - listed, v_inbox) else '' end
      from generate_series(cardinality(v_entries), 1, -1) listed
    ) || v_briefly
  );
end
$$;

comment on function gateledger_private.notice_message is
  'One message about those of some threads that still wait, or null if none does. Nothing in it decides. Services take
  different lengths, so it has several bodies, from the fullest down to a bare link.';
