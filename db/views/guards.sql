create or replace view gateledger_private.guards as
select description as guard from gateledger_private.privileges where is_set_by_install
union all
select format('trigger %s on %s %s', tgname, relname, case tgenabled
  when 'A' then 'enabled always' when 'O' then 'enabled' when 'R' then 'for replicas only' else 'disabled' end)
from pg_catalog.pg_trigger
join pg_catalog.pg_class on pg_class.oid = tgrelid
where relnamespace in ('gateledger'::regnamespace, 'gateledger_private'::regnamespace) and not tgisinternal;

comment on view gateledger_private.guards is
  'Our roles'' and PUBLIC''s grants and the triggers'' modes, as they are now.';
