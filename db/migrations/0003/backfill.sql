-- From version 2 to 3: data that is worked out from the record. All of today's code is loaded by now.
\ir backfill_policy.sql
\ir backfill_stubs.sql

insert into gateledger_private.decision_marks select * from gateledger_private.due_marks where kind = 'replacement'
on conflict do nothing;
