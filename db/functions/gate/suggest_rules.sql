-- Allow rules that people's verdicts bear out.

create or replace function gateledger_private.likes_under_test(tests jsonb)
returns setof gateledger_private.likeness
language sql stable
begin atomic
  select tested.*
  from jsonb_to_recordset(tests) t (tool text, payload jsonb, expect text, caller text, at text),
    lateral (select gateledger_private.tables_in_force(t.tool) offset 0) tool (tables),
    unnest(gateledger_private.likes_of(tool.tables, t.tool, t.payload, gateledger_private.judge(tool.tables,
      gateledger_private.trial_call(tool.tables, t.tool, t.caller, t.payload, t.at::timestamptz)))) tested
  where t.expect = 'review';
end;

comment on function gateledger_private.likes_under_test is 'The likes that a policy''s tests want a person for.';

create or replace function gateledger_private.is_plain_value(value text)
returns boolean
language sql stable
return length(value) <= 200 and value = gateledger_private.visible(value) and value !~ '[*[:cntrl:]]'
  and value collate "und-x-icu" !~ '^ | $|[^[:graph:] ]';

comment on function gateledger_private.is_plain_value is
  'Whether text can stand in a rule, read as it looks, and match only itself.';

create or replace function gateledger_private.approved_likes(
  questions gateledger_private.question[], objected gateledger_private.likeness[], tested gateledger_private.likeness[]
)
returns setof gateledger_private.suggestion
language sql stable
begin atomic
  with approved as materialized (
    select q.id, q.task, q.caller, q.approvers, q.table_name, l.kind, l.words, l.options, l as likeness
    from unnest(questions) q, unnest(q.likes) l where q.approvers is not null
  ), kinds as (
    select (array_agg(a.likeness))[1] as likeness, a.table_name, a.kind, a.words
    from approved a group by a.table_name, a.kind, a.words, array(select unnest(a.options) order by 1)
    order by count(*) desc, a.words limit 500
  ), evidence as (
    -- An approval speaks for a like only if a grant with it would have covered all of that like.
    select distinct k.table_name, k.likeness, a.id, a.task, a.caller, a.approvers
    from kinds k join approved a using (table_name, kind, words)
    where gateledger_private.like_covers(a.likeness, k.likeness)
  ), counted as (
    select e.table_name, e.likeness, count(*) as approvals, count(distinct e.task) as tasks,
      array_agg(distinct e.caller) filter (where gateledger_private.is_plain_value(e.caller)) as callers
    from evidence e group by e.table_name, e.likeness having count(*) >= 5 and count(distinct e.task) >= 2
  ), people as (
    select p.table_name, p.likeness, jsonb_object_agg(p.name, p.approvals) as approved_by, count(*) = 1 as is_one
    from (
      select e.table_name, e.likeness, name, count(*) as approvals from evidence e, unnest(e.approvers) name
      group by e.table_name, e.likeness, name
    ) p
    group by p.table_name, p.likeness
  ), weighed as (
    select c.table_name, c.likeness, c.approvals, c.tasks, p.approved_by,
      case when p.is_one then c.callers end as callers, case
        when exists (select from unnest(objected) o where gateledger_private.like_covers(c.likeness, o))
          then 'a person rejected it, sent it back or withdrew an approval of it'
        when exists (select from unnest(tested) t where gateledger_private.like_covers(c.likeness, t))
          then 'a test in the policy expects a person to answer it'
        when not gateledger_private.is_plain_value(written) or p.is_one and c.callers is null
          or (gateledger_private.like_covers(c.likeness, gateledger_private.written_like(written))
            and gateledger_private.like_covers(gateledger_private.written_like(written), c.likeness)) is not true
          then 'no rule can spell it, or its caller, exactly'
      end as held_back
    from counted c join people p using (table_name, likeness), gateledger_private.like_text(c.likeness) written
  )
  select w.table_name, w.likeness, w.callers, w.approvals::integer, w.tasks::integer, w.approved_by, w.held_back
  from weighed w
  where not exists (
    select from weighed wider
    where wider.table_name = w.table_name and wider.likeness <> w.likeness and wider.held_back is null
      and gateledger_private.like_covers(wider.likeness, w.likeness)
      and (wider.callers is null or wider.callers @> w.callers)
  )
  order by w.approvals desc, w.likeness, w.table_name limit 100;
end;

comment on function gateledger_private.approved_likes is
  'The likes that people approved five times or more, in more than one task, each with any reason to hold it back.';

create or replace function gateledger_private.suggested_rule(suggestion gateledger_private.suggestion)
returns jsonb
language sql stable
return (
  select '{"action": "allow"}' || case when (suggestion).callers is null then condition
    else jsonb_build_object('all',
      array[condition, jsonb_build_object('type', 'caller', 'values', (suggestion).callers)]) end
  from jsonb_build_object('type', 'like', 'values',
    array[gateledger_private.like_text((suggestion).likeness)]) condition
);

comment on function gateledger_private.suggested_rule is 'A suggestion as a rule, in the form that apply_policy takes.';

create or replace function gateledger_private.suggested_toml(suggestion gateledger_private.suggestion, saved bigint)
returns text
language sql stable
return (
  select concat_ws(E'\n',
    format('# Approved %s times in %s tasks, and never rejected or sent back.', s.approvals, s.tasks),
    '# By ' || (
      select string_agg(format('%s (%s)', gateledger_private.quoted(key), value), ', ' order by value desc, key)
      from jsonb_each(s.approved_by)
    ) || case when s.callers is null then '.' else ' alone, so it is only for the callers that they answered.' end,
    format('# Past questions that it would have saved: %s.', saved),
    case when (s.likeness).runs_code then '# It lets the agent run any code that it writes.' end,
    format('[[tools.%s.rules]]', gateledger_private.quoted(s.table_name, null)),
    'action = "allow"',
    case when s.callers is null then format(E'type = "like"\nvalues = [%s]', value)
      else format(E'all = [\n  { type = "like", values = [%s] },\n  { type = "caller", values = %s },\n]',
        value, to_jsonb(s.callers)) end)
  from (select (suggestion).*) s, to_jsonb(gateledger_private.like_text(s.likeness)) value
);

comment on function gateledger_private.suggested_toml is 'That rule as TOML, under a comment with its evidence.';

create or replace function gateledger_private.questions_saved(
  document jsonb, suggestions gateledger_private.suggestion[], questions gateledger_private.question[]
)
returns bigint[]
language plpgsql stable
as $$
declare
  v_suggestion gateledger_private.suggestion;
  v_compiled gateledger_private.policy_tools[];
begin
  if suggestions = '{}' then
    return '{}'::bigint[];
  end if;
  foreach v_suggestion in array suggestions loop
    document := jsonb_set(document, array['tools', v_suggestion.table_name, 'rules'],
      coalesce(document #> array['tools', v_suggestion.table_name, 'rules'], '[]')
        || gateledger_private.suggested_rule(v_suggestion));
  end loop;
  v_compiled := array(select gateledger_private.compile_policy(document));

  return array(
    with covered as materialized (
      select r as request, r.tool_name from unnest(questions) q join gateledger_private.approval_requests r using (id)
      where q.likes is not null and not exists (
        select from unnest(q.likes) l
        where not exists (select from unnest(suggestions) s where gateledger_private.like_covers(s.likeness, l))
      )
    ), tools as materialized (
      select c.tool_name, gateledger_private.matching_tables(v_compiled, c.tool_name) as tables
      from covered c group by c.tool_name
    )
    select (c.request).id from covered c join tools t using (tool_name)
    where (gateledger_private.judged_again(t.tables, c.request)).status = 'allow'
  );
end
$$;

comment on function gateledger_private.questions_saved is
  'The questions that a policy allows once the suggestions are added to it, by replay.';

create or replace function gateledger.suggest_rules(questions integer default 1000)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
-- Estimated at 8,300 for 30,000 requests. In a larger record, it would be compiled from 100,000.
set jit = off
as $$
declare
  v_policy gateledger_private.policy_versions;
  v_ids bigint[];
  v_questions gateledger_private.question[];
  v_found gateledger_private.suggestion[];
  v_suggestions gateledger_private.suggestion[];
  v_saved bigint[];
begin
  if (questions between 1 and 20000) is not true then
    perform gateledger_private.fail('invalid_argument', format('questions is %s.', coalesce(questions::text, 'null')),
      'Give a number from 1 to 20,000.');
  elsif gateledger_private.current_sight() is null then
    -- The people's role sees nothing without a live sign-in, and this says so.
    perform gateledger_private.presented_person();
  end if;
  select * into v_policy from gateledger_private.policy_versions p order by p.version desc limit 1;

  v_ids := array(
    select r.id from gateledger_private.approval_requests r where r.status = 'pending_review'
    order by r.id desc limit 50000);
  v_questions := array(
    select (r.id, r.created_at, r.erasure_id is not null, r.withheld is not null, array[r.principal, r.task_id],
      r.requested_by, (
        select coalesce(v.approvers, array[v.reviewer]) from gateledger_private.reviews v
        where v.request_id = r.id and v.action = 'approve'
      ), g.table_name, g.likes)::gateledger_private.question
    from gateledger_private.readable_requests(v_ids, questions) r, gateledger_private.grantable_likes(r) g);

  v_found := array(select gateledger_private.approved_likes(v_questions,
    array(select distinct gateledger_private.likes_objected_to(questions)),
    array(select gateledger_private.likes_under_test(v_policy.document -> 'tests'))));
  v_suggestions := array(select s from unnest(v_found) s where s.held_back is null);
  v_saved := gateledger_private.questions_saved(v_policy.document, v_suggestions, v_questions);

  return (
    select jsonb_build_object(
      'policy_version', v_policy.version, 'questions', count(*),
      'from', gateledger_private.utc(min(q.created_at)), 'to', gateledger_private.utc(max(q.created_at)),
      'erased', count(*) filter (where q.is_erased),
      'not_replayed', count(*) filter (where q.is_withheld and not q.is_erased),
      'has_earlier', exists (
        select from gateledger_private.readable_requests(
          v_ids[array_position(v_ids, (v_questions[cardinality(v_questions)]).id) + 1:], 1)),
      'grantable', count(q.likes), 'saved', cardinality(v_saved))
    from unnest(v_questions) q
  ) || jsonb_build_object(
    'rules', array(
      select jsonb_build_object(
        'like', gateledger_private.like_text(s.likeness), 'runs_code', (s.likeness).runs_code, 'callers', s.callers,
        'approvals', s.approvals, 'tasks', s.tasks, 'approved_by', s.approved_by, 'saved', replay.saved,
        'table', s.table_name, 'rule', gateledger_private.suggested_rule(s),
        'toml', gateledger_private.suggested_toml(s, replay.saved))
      from unnest(v_suggestions) s, lateral (
        select count(distinct q.id) from unnest(v_questions) q, unnest(q.likes) l
        where q.id = any (v_saved) and q.table_name = s.table_name and gateledger_private.like_covers(s.likeness, l)
          and coalesce(q.caller = any (s.callers), true)
      ) replay (saved)
      order by replay.saved desc, s.likeness, s.table_name),
    'held_back', array(
      select jsonb_build_object('like', gateledger_private.clip(gateledger_private.like_text(s.likeness), 200),
        'approvals', s.approvals, 'reason', s.held_back)
      from unnest(v_found) s where s.held_back is not null));
end
$$;

comment on function gateledger.suggest_rules is
  'Proposes allow rules for the kinds of command and fetch that people approved at least five times, in more than one
  task, and never rejected or sent back. Each is a like that the policy in force lets a person allow for a project. It
  reads only calls that its caller may see, and applies nothing.

  questions: How many of the latest calls that needed a person to read, up to 20,000. Fewer are read if they are long.
  returns: policy_version; questions, the number read, with their period in from and to, and has_earlier; how many of
    them were erased, not_replayed (too little was stored), grantable (they have a like) and saved (the rules would have
    allowed them); rules, each with its like, runs_code, callers, approvals, tasks, approved_by, saved, and itself as a
    table and a rule, and as toml; and held_back, each with its like, approvals and reason.';
