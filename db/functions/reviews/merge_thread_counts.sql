create or replace function gateledger_private.merge_thread_counts()
returns void
language plpgsql volatile
as $$
begin
  if exists (select from gateledger_private.thread_counts offset 100) then
    with merged as (
      delete from gateledger_private.thread_counts c
      where c.id = any (array(select id from gateledger_private.thread_counts limit 10000 for update skip locked))
      returning c.threads
    )
    insert into gateledger_private.thread_counts (threads) select sum(threads) from merged having count(*) > 0;
  end if;
end
$$;

comment on function gateledger_private.merge_thread_counts is 'Adds up a batch of thread_counts into one row.';
