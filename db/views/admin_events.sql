create or replace view gateledger.admin_events as
select id, created_at, action, subject, details, coalesce(person, login) as actor, login, person, self_declared_os_user
from gateledger_private.admin_events;

comment on view gateledger.admin_events is
  'Each change to keys, people, groups, gates, policy, webhooks and notices, each voiding of tokens, each import, '
  'and each deleted session.';
comment on column gateledger.admin_events.actor is 'The signed-in person if there was one, and otherwise the login.';
comment on column gateledger.admin_events.self_declared_os_user is
  'Who the command line said was running it. Nothing checks this.';
