create or replace function gateledger_private.count_threads()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  insert into gateledger_private.thread_counts (threads) select count(*) from opened;
  return null;
end
$$;

comment on function gateledger_private.count_threads is
  'Counts new threads, so that the list of closed ones has its length without reading them all.';

create or replace trigger review_threads_count
after insert on gateledger_private.review_threads referencing new table as opened
for each statement execute function gateledger_private.count_threads();
