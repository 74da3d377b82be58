create table gateledger_private.gates (
  name text primary key constraint gates_name_plain check (name collate "C" ~ '^[a-z][a-z0-9_]{0,62}$'),
  artifact_key text not null,
  aliases text[] not null default '{}',
  reserved boolean not null default false
);

insert into gateledger_private.gates (name, artifact_key, aliases, reserved) values
  ('pr_merge', 'pr', '{pr,pr_gate,pr_merge_gate}', false),
  ('issue_work', 'issue', '{issue,issue_gate,issue_work_gate}', false),
  ('tool_call', 'thread', '{}', true);

comment on table gateledger_private.gates is 'The gates that a decision can belong to.';
comment on column gateledger_private.gates.artifact_key is 'The key of an entry that holds the rated URL.';
comment on column gateledger_private.gates.reserved is 'Written by the approval gate alone.';
