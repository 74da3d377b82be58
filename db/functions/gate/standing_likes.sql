-- Standing approvals that cover a call's like. policy/likes.sql works that out.

create or replace function gateledger_private.like_scopes(
  request gateledger_private.approval_requests, ruling gateledger_private.ruling
)
returns text[]
language sql stable
return case
  when (ruling).standing_scope = 'project' and gateledger_private.project_root((request).payload) is not null
    then array['task', 'project']
  when (ruling).standing_scope in ('task', 'project') then array['task']
end;

comment on function gateledger_private.like_scopes is 'The scopes beyond the exact call that policy offers, or null.';

create or replace function gateledger_private.request_likes(
  request gateledger_private.approval_requests, ruling gateledger_private.ruling
)
returns jsonb
language plpgsql stable
as $$
begin
  -- What is stored of a redacted call does not say what it runs.
  if request.withheld is not null or gateledger_private.like_scopes(request, ruling) is null then
    return null;
  end if;
  return (
    select jsonb_agg(jsonb_build_object(
      'kind', kind, 'text', gateledger_private.shell_text(words), 'options', options, 'runs_code', runs_code
    ) order by first_step)
    from (
      select l.kind, l.words, l.options, l.runs_code, min(l.ordinality) as first_step
      from unnest(gateledger_private.likes_of(
        gateledger_private.tables_in_force(request.tool_name), request.tool_name, request.payload, ruling
      )) with ordinality l
      group by l.kind, l.words, l.options, l.runs_code
    ) likes
  );
end
$$;

comment on function gateledger_private.request_likes is
  'A call''s likes as they are shown and sealed, or null when none is on offer. One covers another that it contains.';

create or replace function gateledger_private.likes_shown(likes jsonb)
returns text
language sql stable
return gateledger_private.keyed_digest(jsonb_build_array('shown', likes));

comment on function gateledger_private.likes_shown is 'Stands for the likes on a page, until its button is pressed.';

create or replace function gateledger_private.rejected_likes(
  request gateledger_private.approval_requests, ruling gateledger_private.ruling
)
returns jsonb
language plpgsql stable
as $$
begin
  if request.withheld = 'values' then
    request.payload := gateledger_private.with_plain_words(request.payload, request.marker);
    request.withheld := null;
  end if;
  -- Policy may come to let a like answer the call, when it is erased and cannot be known for one that was rejected.
  ruling.status := 'pending_review';
  ruling.is_by_default := true;
  ruling.standing_scope := 'project';
  return gateledger_private.request_likes(request, ruling);
end
$$;

comment on function gateledger_private.rejected_likes is
  'The likes whose standing approvals a rejection ends. They need not be on offer, as when a rule stops the call.';

create or replace function gateledger_private.like_digest(
  request gateledger_private.approval_requests, scope text, likeness jsonb
)
returns text
language sql stable
return gateledger_private.keyed_digest(jsonb_build_array('like', (request).principal, (request).tool_name,
  gateledger_private.project_root((request).payload), case scope when 'task' then (request).task_id end,
  likeness -> 'text'));

comment on function gateledger_private.like_digest is 'Stands for one caller''s like, in one task or project.';

create or replace function gateledger_private.record_like_verdict(
  request gateledger_private.approval_requests, ruling gateledger_private.ruling, review gateledger_private.reviews
)
returns void
language plpgsql volatile
as $$
declare
  v_is_grant boolean := review.action = 'approve';
  v_digests text[] := array(
    select distinct gateledger_private.like_digest(request, scope, likeness)
    from unnest(case when v_is_grant then array[review.standing_scope] else '{task,project}' end) scope,
      jsonb_array_elements(
        case when v_is_grant then review.standing_likes else gateledger_private.rejected_likes(request, ruling) end
      ) likeness
  );
begin
  insert into gateledger_private.like_verdicts (thread_id, digest, is_grant)
  select request.thread_id, digest, v_is_grant from unnest(v_digests) digest;

  if not v_is_grant and exists (
    select from gateledger_private.like_verdicts g where g.digest = any (v_digests) and g.is_grant
  ) then
    update gateledger_private.control_changes set changes = changes + 1;
  end if;
end
$$;

comment on function gateledger_private.record_like_verdict is
  'Notes the likes that an approval allows, or those of a rejected call, whose standing approvals end.';

create or replace function gateledger_private.like_approval(
  request gateledger_private.approval_requests, ruling gateledger_private.ruling, likeness jsonb
)
returns gateledger_private.standing_approvals
language plpgsql stable
as $$
declare
  v_scope text;
  v_digest text;
  v_thread_id text;
  v_standing gateledger_private.standing_approvals;
  -- No standing approval answers a call that a person has rejected since, whatever its like was then.
  v_since timestamptz := greatest(clock_timestamp() - make_interval(secs => ruling.standing_for), (
    select max(t.changed_at) from gateledger_private.review_threads t
    where t.call_digest = request.call_digest and t.state = 'rejected' and t.principal = request.principal
  ));
begin
  foreach v_scope in array gateledger_private.like_scopes(request, ruling) loop
    v_digest := gateledger_private.like_digest(request, v_scope, likeness);
    for v_thread_id in
      select g.thread_id from gateledger_private.like_verdicts g
      where g.digest = v_digest and g.is_grant and g.decided_at > v_since order by g.decided_at desc
    loop
      -- The digest only finds it. The permission is read from the sealed rows.
      select * into v_standing from gateledger_private.standing_approvals s where s.thread_id = v_thread_id;
      if v_standing.likes @> jsonb_build_array(likeness) and v_standing.scope = v_scope
        and v_standing.approved_at > v_since
        and gateledger_private.approvals_missing(v_standing.request_id, ruling.requirements) = 0
        and exists (
          select from gateledger_private.approval_requests r
          where r.id = v_standing.request_id and gateledger_private.like_digest(r, v_scope, likeness) = v_digest
        )
      then
        return v_standing;
      end if;
    end loop;
  end loop;
  return null;
end
$$;

comment on function gateledger_private.like_approval is
  'A standing approval that covers one like of a call, as far as the policy in force lets it. Null if none does.';

create or replace function gateledger_private.granted_likes(
  request gateledger_private.approval_requests, ruling gateledger_private.ruling, scope text, digest_seen text
)
returns jsonb
language plpgsql stable
as $$
declare
  v_likes jsonb := gateledger_private.request_likes(request, ruling);
begin
  if v_likes is null or scope <> all (gateledger_private.like_scopes(request, ruling)) then
    perform gateledger_private.fail('forbidden', format('This call''s like cannot be allowed in its %s.', scope),
      'Nothing was recorded. Policy must offer that standing_scope, and a call that a rule stops, that is in doubt, or '
      'that runs a shell, removes or publishes has no like. Approve the exact call.');
  end if;

  -- Another policy may want a person for more of the steps. Only the digest can say which of the two they saw.
  if digest_seen <> gateledger_private.likes_shown(v_likes)
    or digest_seen is null and ruling.policy_version is distinct from request.policy_version
  then
    perform gateledger_private.fail('stale_revision',
      'The policy has changed, so this call''s like may cover more than you saw.',
      'Nothing was recorded. Read what it covers, and allow that. In SQL, give options.like.digest as like_digest.');
  end if;
  return v_likes;
end
$$;

comment on function gateledger_private.granted_likes is 'What a standing approval of this scope covers, if it may.';
