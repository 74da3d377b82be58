-- The six roles. None can log in: grant them to the logins that need them.
-- Roles belong to the cluster, so a DBA can run this file once for an owner who may not create any.
--
--   gateledger_reader     reads the ledger
--   gateledger_recorder   reads, and records decisions
--   gateledger_requester  asks the approval gate, and sees its own tasks
--   gateledger_human      reads; with a valid sign-in, adds notes and reviews threads
--   gateledger_admin      reads; imports; manages keys, people, gates, sessions and policy
--   gateledger_auditor    reads the ledger, every request and review, and the record of administration
do $$
declare
  v_role text;
begin
  foreach v_role in array array[
    'gateledger_reader', 'gateledger_recorder', 'gateledger_requester',
    'gateledger_human', 'gateledger_admin', 'gateledger_auditor'
  ] loop
    continue when pg_catalog.to_regrole(v_role) is not null;
    begin
      execute pg_catalog.format('create role %I nologin', v_role);
    exception
      -- An install into another database of this cluster got there first.
      when duplicate_object or unique_violation then null;
      when insufficient_privilege then
        raise insufficient_privilege using
          message = pg_catalog.format('The role %s is missing, and %s may not create roles.', v_role, current_user),
          hint = 'Nothing was changed. Have a DBA run db/roles.sql once (gateledger db sql --roles prints it), '
            'then install again.';
    end;
  end loop;
end
$$;
