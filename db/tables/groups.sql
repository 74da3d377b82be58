create table gateledger_private.group_members (
  group_name text not null,
  person_id bigint not null references gateledger_private.people,
  added_at timestamptz not null default pg_catalog.clock_timestamp(),
  primary key (group_name, person_id)
);

create index group_members_person on gateledger_private.group_members (person_id);

comment on table gateledger_private.group_members is
  'Who is in each group of reviewers. A group exists by having members, and its name is kept as name_key() gives it.';

create table gateledger_private.disablings (
  person_id bigint primary key references gateledger_private.people,
  disabled_at timestamptz not null default pg_catalog.clock_timestamp()
);

comment on table gateledger_private.disablings is
  'When each person was last disabled, so that enabling them again does not revive their votes.';
