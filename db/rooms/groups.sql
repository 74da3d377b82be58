-- Groups of reviewers.

\if :fresh
\ir ../tables/groups.sql
\endif

\ir ../views/groups.sql
\ir ../functions/groups/add_group_member.sql
\ir ../functions/groups/remove_group_member.sql
\ir ../functions/groups/manage_group.sql
\ir ../functions/groups/person_groups.sql
\ir ../functions/groups/merged_requirements.sql
\ir ../functions/groups/may_answer.sql
\ir ../triggers/groups_note_disabling.sql

grant select on gateledger.group_members to gateledger_admin;
grant execute on function gateledger.add_group_member, gateledger.remove_group_member to gateledger_admin;
grant execute on function gateledger_app.manage_group to gateledger_human;
