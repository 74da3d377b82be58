create or replace function gateledger_private.may_withdraw(
  thread gateledger_private.review_threads, person gateledger_private.people
)
returns boolean
language plpgsql stable
as $$
begin
  return person.admin
    or gateledger_private.may_answer(thread.requirements, gateledger_private.person_groups(person.id))
    or exists (
      select from gateledger_private.reviews v
      where v.request_id = thread.request_id and v.action in ('vote', 'approve') and v.reviewer = person.name
    );
end
$$;

comment on function gateledger_private.may_withdraw is
  'An approval can be taken back by anyone who gave it or could have, and by an admin.';
