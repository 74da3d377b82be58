create or replace function gateledger_private.notice_message(thread_ids text[], public_url text)
returns jsonb
language plpgsql stable
as $$
declare
  v_listed constant integer := 5;
  v_count integer;
  v_lines text;
begin
  -- Read when it is sent, so that it tells of the current revision, and not of threads already answered.
  with waiting as (
    select t.id, r.requested_by, r.tool_name, r.subject, r.summary, r.reason, r.risk_level,
      row_number() over (order by t.expires_at, t.id) as place
    from gateledger_private.review_threads t join gateledger_private.approval_requests r on r.id = t.request_id
    where t.id = any (thread_ids)
      and gateledger_private.state_at(t.state, t.expires_at, statement_timestamp()) = 'pending_review'
  )
  select count(*), string_agg(
    concat_ws(e'\n',
      format('%s asks to run %s: "%s"', gateledger_private.inert(w.requested_by, 60),
        gateledger_private.inert(w.tool_name, 60), gateledger_private.inert(w.subject, 120)),
      'It says: "' || gateledger_private.inert(w.summary, 120) || '"',
      concat('Policy: ', gateledger_private.inert(w.reason, 120), ' Risk: ' || w.risk_level || '.'),
      public_url || '/reviews/' || w.id
    ),
    e'\n\n' order by w.place
  ) filter (where w.place <= v_listed)
  into v_count, v_lines
  from waiting w;

  if v_count = 0 then
    return null;
  elsif v_count > v_listed then
    v_lines := format(e'%s\n\nAnd %s more: %s/reviews', v_lines, v_count - v_listed, public_url);
  end if;
  return jsonb_build_object(
    'title', case v_count when 1 then 'A request is' else v_count || ' requests are' end || ' waiting for review',
    'body', v_lines
  );
end
$$;

comment on function gateledger_private.notice_message is
  'One message about those of some threads that still wait, or null if none does. Nothing in it decides.';
