create or replace function gateledger_private.approval_result(decision jsonb, wait integer default 0)
returns jsonb
language plpgsql stable
as $$
declare
  v_guidance text := case decision ->> 'next_action'
    when 'wait' then 'Do not run it yet, and do not ask again. Call get_decision with this thread_id and wait=3 '
      '(up to 25, if your calls may take that long) until the status changes.'
    when 'revise' then 'Do not run it. Call submit_revision on this thread with the changes asked for.'
    when 'replan' then 'Do not run it. Find another way, or stop.'
    when 'execute' then case
      when decision ->> 'status' = 'approved'
      then 'First call validate_approval_token with the token as signature and the exact call. Run it once, '
        'and only if that says valid.'
      when decision ->> 'thread_id' is not null then 'Run exactly the call of this revision, and no earlier one.'
      else 'Run exactly the call that you proposed.'
    end
    else 'Do not run it. Stop.'
  end;
begin
  return jsonb_build_object(
    'data', decision,
    'guidance', v_guidance,
    -- The server does the waiting, so that it holds no connection meanwhile.
    'wait', least(gateledger_private.checked_integer('wait', wait, 0, 2147483647), 25),
    'text', concat_ws(e'\n',
      format('status=%s next_action=%s', decision ->> 'status', decision ->> 'next_action') || (
        select string_agg(format(' %s=%s', field, gateledger_private.quoted(decision ->> field, null)), '' order by n)
        from unnest('{task_id,thread_id,revision_id,tool_name,expires_at,approval_token}'::text[])
          with ordinality f (field, n)
        where decision ->> field is not null
      ),
      gateledger_private.visible(decision ->> 'reason'),
      case
        when decision ->> 'message' is not null then
          'The reviewer says: ' || gateledger_private.quoted(decision ->> 'message', null)
      end,
      (
        select string_agg('A reviewer adds: ' || gateledger_private.quoted(comment, null), e'\n')
        from jsonb_array_elements_text(decision -> 'comments') comment
      ),
      v_guidance
    )
  );
end
$$;

comment on function gateledger_private.approval_result is 'A decision for a model, with what to do next.';
