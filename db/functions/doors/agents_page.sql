create or replace function gateledger_app.agents_page(token text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_viewer jsonb := gateledger_app.viewer(token);
  v_person gateledger_private.people := gateledger_private.presented_person();
begin
  return v_viewer || jsonb_build_object(
    'now', gateledger_private.utc(statement_timestamp()),
    'pauses', array(select to_jsonb(p) from gateledger_private.pauses_seen(v_person) p order by p.id desc limit 500),
    'agents', array(
      with lately as (
        -- No index orders one key's requests by time. An agent that needs stopping is among the latest, or waits.
        (
          select r.principal, r.owner, r.task_id, r.task_label, r.created_at
          from gateledger_private.approval_requests r order by r.id desc limit 10000
        )
        union all
        select t.principal, t.owner, t.task_id, null, t.opened_at from gateledger_private.review_threads t
        where t.state in ('pending_review', 'changes_requested')
      ), tasks as (
        select l.principal, l.task_id, max(l.task_label) as label, max(l.created_at) as asked_at,
          row_number() over (partition by l.principal order by max(l.created_at) desc) as place
        from lately l where v_person.admin or l.owner = v_person.name
        group by l.principal, l.task_id
      ), by_key as (
        select t.principal, jsonb_agg(to_jsonb(t) - '{principal,place}'::text[] order by t.place) as tasks
        from tasks t where t.place <= 10 group by t.principal
      )
      select jsonb_build_object('name', k.name, 'owner', k.owner, 'tasks', coalesce(b.tasks, '[]'))
      from gateledger_private.api_keys k left join by_key b on b.principal = 'key:' || k.id
      where k.revoked_at is null and 'request' = any (k.scopes) and gateledger_private.may_pause(v_person, k)
      order by k.owner is distinct from v_person.name, k.name
    )
  );
end
$$;

comment on function gateledger_app.agents_page is
  'What is paused, and the keys that a person may pause, each with its ten latest tasks.';
