create or replace function gateledger_private.rest_expected(what text, unread text)
returns void
language plpgsql stable
as $$
begin
  raise sqlstate 'PG100' using
    message = format('Expected %s, and found %s.', what,
      case unread when '' then 'the end' else gateledger_private.quoted(unread) end),
    hint = 'This is a subset of PostgREST: it has no embedding, casts or aggregates.';
end
$$;

comment on function gateledger_private.rest_expected is 'Refuses a query that is outside the grammar, and shows where.';
