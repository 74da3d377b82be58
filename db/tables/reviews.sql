create table gateledger_private.reviews (
  id bigint generated always as identity primary key,
  request_id bigint not null references gateledger_private.approval_requests,
  action text not null constraint reviews_action_known
    check (action in ('vote', 'approve', 'reject', 'request_changes', 'comment', 'withdraw')),
  message text,
  reviewer text not null,
  decision_id bigint,
  token_epoch text,
  token_expires_at timestamptz,
  created_at timestamptz not null default pg_catalog.clock_timestamp(),
  approvers text[],
  standing_until timestamptz,
  constraint reviews_token_on_approval check (
    pg_catalog.num_nonnulls(token_epoch, token_expires_at) = case action when 'approve' then 2 else 0 end
  )
);

create index reviews_request on gateledger_private.reviews (request_id, id);
create unique index reviews_one_verdict on gateledger_private.reviews (request_id)
  where action in ('approve', 'reject');

comment on table gateledger_private.reviews is 'What people did with a proposal. Append-only.';
comment on column gateledger_private.reviews.decision_id is 'The ledger row that an approval or rejection became.';
comment on column gateledger_private.reviews.token_epoch is
  'token_epoch() at the approval. The token is void once that changes.';
comment on column gateledger_private.reviews.action is
  'A vote is an approval that is not yet enough. Only the last one is "approve", and it alone has a token.';
comment on column gateledger_private.reviews.approvers is
  'Everyone whose vote counted towards an approval. Null stands for its reviewer alone.';
comment on column gateledger_private.reviews.standing_until is
  'Until when an approval also allows the same call from the same caller.';
