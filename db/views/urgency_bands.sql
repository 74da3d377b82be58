create or replace view gateledger_private.urgency_bands as
select
  band.urgency, band.state, band.risks, pg_catalog.statement_timestamp() + band.least_left::interval as after,
  coalesce(pg_catalog.statement_timestamp() + band.most_left::interval, 'infinity') as until
from (
  select 0, 'pending_review', array[1, 2, 3, 4], '0', '15 minutes'
  union all
  select 10 + risk, 'pending_review', array[risk], '15 minutes', '4 hours' from pg_catalog.generate_series(1, 4) risk
  union all
  select 20 + risk, 'pending_review', array[risk], '4 hours', null from pg_catalog.generate_series(1, 4) risk
  union all
  select 30 + risk, 'changes_requested', array[risk], '0', null from pg_catalog.generate_series(1, 4) risk
) band (urgency, state, risks, least_left, most_left)
order by band.urgency;

comment on view gateledger_private.urgency_bands is
  'Open threads in order of urgency: those with 15 minutes left; then those with four hours left, by risk; the rest, by
  risk; and last those that wait for their agent. Within a band, the deadline decides.';
