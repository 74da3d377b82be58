create or replace view gateledger.people as
select
  name,
  admin,
  case
    when disabled_at is not null then 'disabled'
    when password_digest is not null then 'active'
    when link_expires_at > pg_catalog.now() then 'invited'
    else 'link expired'
  end as status,
  created_at
from gateledger_private.people;

comment on view gateledger.people is
  'The people who may sign in, without their secrets. An admin may also manage people in the browser.';
