-- Whatever is added later, each column of the gate's tables is either a fact or contents that erasing removes.
\ir ../begin.psql
select plan(5);

create temporary view kinds as
select kind, gateledger_private.table_of(kind)::regclass as name,
  gateledger_private.fact_columns(kind) as facts, gateledger_private.content_columns(kind) as contents
from unnest('{request,review,event,token_use,decision,thread}'::text[]) kind;

create temporary view columns as
select attrelid::regclass as name, attname::text as column_name, attnotnull from pg_attribute
where attnum > 0 and not attisdropped and attname not in ('salt', 'contents_digest', 'erasure_id');

select bag_eq('select kind, unnest(facts || contents) from kinds', 'select kind, column_name from kinds join columns using (name)',
  'each column is declared once, in db/functions/base/contents.sql');

select is_empty($$
  select kind, column_name from kinds join columns using (name)
  where attnotnull and gateledger_private.erased_values(kind, '{}') -> column_name = 'null'
$$, 'each column of contents can hold what erasing puts there');

select set_eq($$
  select column_name from columns where name = 'gateledger_private.webhook_outbox'::regclass
$$, '{id, webhook_id, notice_target_id, created_at, attempts, next_attempt_at, delivered_at, last_result, leased_until, body}'::text[],
  'the outbox has contents only in body, which blank_copies sees to');

select set_eq($$
  select relname::text from pg_class
  where relnamespace = 'gateledger_private'::regnamespace and relkind = 'r' and oid not in (select name from kinds)
$$, '{
  webhook_outbox, index_queue, text_packs, vocabulary, older_postings, like_verdicts,
  gates, sessions, gate_decision_feedbacks, outcomes, decision_tallies, decision_marks, indexed_totals,
  import_runs, import_files, import_cursor, import_rehearsals,
  api_keys, people, sign_ins, sign_in_failures, group_members, disablings, sent_forms,
  policy_versions, policy_tools, budgets, budget_tallies, budget_entries, budget_holds,
  token_secret, control_changes, pauses, quotas, standing_uses, webhooks, notice_targets,
  admin_events, seals, seal_head, seal_queue, stub_lists, erasing_passes, activity_tallies,
  schema_versions, installed_guards, agent_functions
}'::text[], 'erasing clears the copies in the first six, and no other table has a call''s contents');

select set_eq($$select tgrelid::regclass from pg_trigger where tgfoid = 'gateledger_private.guard_contents'::regproc$$,
  $$select name from kinds where kind not in ('decision', 'thread')$$, 'no other table gives way to an erasure');

select * from finish();
